"""What French, German, Spanish and Japanese spreadsheets call things, whoever is reading the site.

The words are as ``bare`` leaves them: in lower case, with no accents, and a space for a hyphen.
"""

import re
import unicodedata
from functools import lru_cache

from leagues.names import name_key

_ACCENTS = dict.fromkeys(range(0x300, 0x370)) | {ord("-"): " ", ord("_"): " "}

# Each English heading, then the words for it in French, German, Spanish and Japanese.
_HEADINGS = {
    "date": (
        "",
        "datum|spieldatum|termin",
        "fecha",
        "日付|日付け|日時|年月日|開催日|対戦日|日にち",
    ),
    "game": ("jeu|partie", "spiel|kartenspiel|spielart", "juego|partida", "ゲーム|ゲーム名|種目"),
    "table": (
        "no de table|n° de table|n° table|numero de table",
        "tisch|tischnummer|tisch nr",
        "mesa|no de mesa|numero de mesa",
        "卓|卓番号|テーブル|テーブル番号",
    ),
    "season": ("saison", "saison|spielzeit", "temporada", "シーズン"),
    "player": (
        "joueur|joueuse|joueur(se)|joueur/joueuse|nom du joueur|participant",
        "spieler|spielerin|spieler/in|spieler*in|spieler:in|spielername|mitspieler|teilnehmer",
        "jugador|jugadora|jugador/a|jugador(a)|nombre del jugador|participante",
        "プレイヤー|プレーヤー|プレイヤー名|プレーヤー名|選手|選手名|参加者|メンバー",
    ),
    "name": ("nom|prenom|pseudo", "vorname|spitzname", "nombre|apodo", "名前|お名前|氏名|なまえ"),
    "place": ("", "platz|platzierung", "puesto|posicion|lugar", "順位|着順"),
    "rank": ("rang|classement", "rang", "clasificacion|rango", "ランク|ランキング"),
    "title": ("titre", "titel", "titulo|cargo", "称号|階級|身分"),
    "score": ("", "punktzahl|minuspunkte|strafpunkte", "puntuacion|puntaje", "スコア|失点"),
    "points": ("", "punkte|pkt", "puntos|ptos", "得点|点数|ポイント|点"),
    "order": (
        "ordre|ordre d'arrivee",
        "reihenfolge",
        "orden|orden de llegada",
        "上がり順|あがり順",
    ),
    "notes": (
        "remarque|remarques|commentaire|commentaires",
        "notiz|notizen|bemerkung|bemerkungen|anmerkung|anmerkungen|kommentar|kommentare",
        "nota|notas|comentario|comentarios|observaciones",
        "備考|メモ|コメント",
    ),
    "round": ("manche|tour|donne", "runde", "ronda|mano", "ラウンド|回|回戦|回目"),
    "session": (
        "seance|soiree",
        "abend|spielabend|spieleabend|spieltag|sitzung",
        "sesion|noche|jornada",
        "セッション|試合|対戦",
    ),
    "number": ("numero|n°", "nummer|lfd. nr", "numero|n.o|n°", "番号"),
    "week": ("semaine", "woche", "semana", "週"),
    "day": ("jour", "tag|wochentag", "dia", "日|曜日"),
    "month": ("mois", "monat", "mes", "月"),
    "year": ("annee", "jahr", "ano", "年|年度"),
    "time": ("heure|duree", "uhrzeit|zeit|dauer", "hora|duracion", "時間|時刻"),
    "players": ("joueurs", "spielerzahl|anzahl", "jugadores", "人数|参加人数"),
    "rounds": ("manches", "runden", "rondas|manos", "ラウンド数|回数"),
    "host": ("hote|chez", "gastgeber", "anfitrion", "主催|幹事"),
    "venue": ("lieu|endroit", "ort|spielort", "sede|sitio", "場所|会場"),
    "dealer": ("donneur", "geber", "repartidor", "親"),
    "winner": (
        "gagnant|gagnante|vainqueur",
        "sieger|siegerin|gewinner|gewinnerin",
        "ganador|ganadora",
        "勝者|優勝|優勝者",
    ),
    "loser": ("perdant|perdante", "verlierer|verliererin", "perdedor|perdedora", "敗者"),
    "last": ("dernier|derniere", "letzter|letzte|letzter platz", "ultimo|ultima", "最下位|ビリ"),
    "total": (
        "totaux|somme|cumul|sous total",
        "insgesamt|gesamtpunkte|gesamtsumme|zwischensumme",
        "totales|suma|acumulado",
        "計|小計|総計|累計|合計点|総合|トータル",
    ),
    "average": ("", "mittelwert", "media", "平均|平均点|平均順位"),
    "played": ("parties|parties jouees", "spiele|gespielt", "partidas|jugadas", "試合数|参加回数"),
    "wins": ("victoires", "siege", "victorias", "勝利数|勝ち数"),
    "best": ("meilleur", "bester|bestwert", "maximo|mejor", "最高|最大"),
    "worst": ("pire", "schlechtester", "minimo|peor", "最低|最小"),
    "first": ("premier|premiere", "erster|erste", "primero|primera|primer", "一位"),
    "second": ("deuxieme|seconde", "zweiter|zweite", "segundo|segunda", "二位"),
    "third": ("troisieme", "dritter|dritte", "tercero|tercera|tercer", "三位"),
    "fourth": ("quatrieme", "vierter|vierte", "cuarto|cuarta", "四位"),
    "fifth": ("cinquieme", "funfter|funfte", "quinto|quinta", "五位"),
    "sixth": ("sixieme", "sechster|sechste", "sexto|sexta", "六位"),
    "seventh": ("septieme", "siebter|siebte", "septimo|septima", "七位"),
    "eighth": ("huitieme", "achter|achte", "octavo|octava", "八位"),
    "ninth": ("neuvieme", "neunter|neunte", "noveno|novena", "九位"),
}
HEADINGS_BY_LANGUAGE = [
    {
        word: english
        for english, words in zip(_HEADINGS, language, strict=True)
        for word in filter(None, words.split("|"))
    }
    for language in zip(*_HEADINGS.values(), strict=True)
]

FIRST, SECOND, MIDDLE, LAST = 1, 2, 500, 1000
_TITLES = {
    FIRST: "president|presidente|presidenta|prasident|prasidentin|praesident|大富豪",
    SECOND: "vice president|vice presidente|vicepresidente|vicepresidenta|vizeprasident"
    "|vize prasident|vizeprasidentin|vizepraesident|vize|富豪",
    MIDDLE: "normal|neutral|neutre|citoyen|burger|buerger|neutro|ciudadano|平民",
    LAST - 1: "vice asshole|vice scum|vice trou du cul|vice trouduc|vice trou|vizearschloch"
    "|vize arschloch|vizearsch|vize arsch|viceculo|vice culo|貧民",
    LAST: "asshole|scum|trou du cul|trouduc|trou duc|concierge|arschloch|arsch|bettler|culo"
    "|balayeur|mendigo|comemierda|大貧民|ド貧民",
}
TITLES = {word: place for place, words in _TITLES.items() for word in words.split("|")}
"""Where each of President's titles comes in a finishing order of any length."""

DID_NOT_PLAY = re.compile(
    r"dnp|did not play|abs|absente?s?|excusee?|(?:n'a )?pas joue"
    r"|abw|abwesend|fehlt|gefehlt|entschuldigt|nicht (?:da|dabei|gespielt)"
    r"|ausente|no (?:jugo|vino|asistio)|falto|欠|欠席|休|休み|不参加|不在"
)
PLACE_WORD = r"(?:place|platz|puesto|lugar)"
ORDINAL_ENDING = r"(?:st|nd|rd|th|\.?(?:[oa°]|er)|ere|re|nde|i?eme|e|[rdtmvn][oa]|ter|位|着|番目?)"


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """Japanese keeps its voicing marks, which are no accents."""
    letters = unicodedata.normalize("NFD", name_key(text)).translate(_ACCENTS)
    return " ".join(unicodedata.normalize("NFC", letters).split())
