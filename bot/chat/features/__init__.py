"""One package for each thing that members do: its `handlers`, and the `screens` that they show."""
