"""Start times as they are typed in the other languages, at noon UTC on 3 March 2027."""

READ = {
    "03-03 12:30": [
        *("in 30 Minuten", "in einer halben Stunde", "dentro de 30 minutos", "en media hora"),
        *("dans une demi-heure", "daqui a meia hora", "через 30 мин", "Через полчаса"),
    ],
    "03-03 13:00": ["in einer Stunde", "en una hora", "dans une heure", "em uma hora", "через час"],
    "03-03 13:30": [
        *("1 Std 30 min", "1 hora y 30 minutos", "dans 1 heure et 30 minutes", "em 1h30"),
        *("через 1,5 часа", "через 1ч 30мин"),
    ],
    "03-04 08:00": ["in 20h", "em 20 horas", "20 Stunden", "mañana a las 9 de la mañana Madrid"],
    "03-05 12:00": ["in 2 Tagen", "en 2 días", "dans 2 jours", "через 2 дня", "vendredi midi UTC"],
    "03-03 19:00": [
        *("heute um 20 Uhr MEZ", "20:00 Uhr Wien", "heute Abend 8 Uhr Berlin", "um 20 Zürich"),
        *(
            "hoy a las 20:00 hora de Madrid",
            "esta noche a las 8 Madrid",
            "1 p. m. Ciudad de México",
        ),
        *("aujourd’hui à 20 h Paris", "ce soir 20 h 00, heure de Paris", "20h Bruxelles"),
        *("hoje às 16h, horário de Brasília", "4 da tarde São Paulo", "19:00hs Lisboa"),
        *("сегодня в 22:00 по Москве", "в 10 вечера МСК", "22 часа мск", "14:00 Нью-Йорк"),
    ],
    "03-05 11:00": [
        *("am Freitag um 12 Uhr Berlin", "12:00 am Freitag Berlin", "el viernes a las 12 Madrid"),
        *("na sexta-feira às 08h Brasília", "в пятницу в 14:00 МСК", "12:00 am 5. März Berlin"),
        *(
            "5 de marzo de 2027 12:00 Madrid",
            "le 5 mars à 12h Paris",
            "5 марта 2027 г. 14:00 Москва",
        ),
    ],
    "03-05 19:00": ["ven. 20h Paris", "Fr. 20 Uhr MEZ", "vie 20:00 Madrid", "пт 22:00 мск"],
    "03-04 19:00": ["Do 20 Uhr Berlin", "qui 16h BRT", "morgen Abend um acht Deutschland"],
    "03-09 19:00": ["mar 20:00 Madrid", "Di 20 Uhr Mitteleuropäische Zeit"],
    "03-03 14:00": ["через два часа", "in zwei Stunden", "dans deux heures", "2 часа дня UTC"],
    "03-04 11:00": ["à midi Paris", "al mediodía Madrid", "12 Uhr mittags Wien", "в полдень UTC+1"],
    "04-01 18:00": ["1er avril 20h Paris", "1º de abril 15h BRT", "1 апр. 21:00 мск"],
    # English that looks like another language's words.
    "03-04 00:00": [
        "12:00 am 4 mar UTC",
        "7pm ET 3 march",
        "tomorrow 01:00 Amsterdam",
        "in 12 hours",
    ],
    "03-04 12:00": ["in a day"],
}
REFUSED = {
    "a wait or a time": ["20h", "19h30min", "20 heures", "20 часов"],
    "time zone": ["20 Uhr", "morgen 20 Uhr", "às 20h", "завтра в 20:00"],
    "morning or evening": ["um 8 Uhr Berlin", "8h Paris"],
    "different weeks": ["nächsten Freitag 20:00 UTC", "vendredi prochain 20h Paris"],
    "Midnight": ["sexta meia-noite BRT"],
    "time to join": ["jetzt", "сейчас"],
    "night before": ["a las 12 de la noche Madrid", "2 de la noche Madrid", "Fr 1 Uhr nachts Wien"],
    "“pasado”": ["pasado mañana 20:00 UTC"],
    "“après”": ["après-demain 20h Paris"],
    "“media”": ["1 semana y media", "a las 8 y media de la noche Madrid"],
    "“München”": ["20:00 München"],
    "can't read": ["in 20h UTC", "in 2 Tagen 20 Uhr Berlin"],
}
