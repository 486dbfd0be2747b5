# .ci/check-image follows this file without a container engine, so keep to its plain instructions.
FROM python:3.11-slim

# "generic" compiles the solver for any processor, since an image may run far from its builder.
ENV PATH=/opt/battleship/bin:$PATH NUMBA_CPU_NAME=generic PYTHONUNBUFFERED=1

COPY . /usr/src/battleship
RUN python3 -m venv /opt/battleship \
 && pip install --quiet --no-cache-dir --constraint /usr/src/battleship/constraints.txt \
      "/usr/src/battleship[postgres]" \
 && python -m bot.solver.warmup \
 && install -d -o 10001 -g 10001 -m 700 /data

# The code and HOME are read-only to this user. The default database is in the working folder.
USER 10001:10001
ENV HOME=/opt/battleship
WORKDIR /data
VOLUME /data

HEALTHCHECK --interval=30s --timeout=20s --start-period=90s CMD ["battleship", "health"]
CMD ["battleship", "run"]
