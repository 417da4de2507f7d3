"""What a column's heading says that it holds, in the four languages."""

import re
from functools import cache
from typing import Literal

from solvers.wordsearch.alphabet import bare

Role = Literal["other", "clue", "word", "language"]

# In order: "Word class" is neither words nor clues, and "Meaning of the word" is clues. "French word" is a language.
_HEADS: dict[Role, str] = {
    "other": """# no nr num number id unit week lesson chapter level page date note remark
        comment example sentence type class pos speech gender category topic tag tags deck pronunciation ipa audio
        image picture instructions readme about article phonetic transcription
        nomor bab minggu pelajaran halaman tanggal catatan keterangan contoh kalimat jenis kelas kategori
        numero unidad semana leccion nivel pagina fecha nota notas ejemplo tipo categoria genero pronunciacion
        unidade licao observacao observacoes exemplo classe pronuncia instrucciones instrucoes""",
    "clue": """clue hint meaning definition translation description question back
        arti artinya makna definisi terjemahan petunjuk soal belakang
        pista significado definicion traduccion descripcion pregunta reverso
        dica definicao traducao descricao pergunta verso""",
    "word": """word term vocabulary vocab spelling answer front expression
        kata kosakata istilah jawaban depan
        palabra termino vocabulario respuesta anverso frente
        palavra termo resposta""",
}
_ROLES = {head: role for role, heads in _HEADS.items() for head in heads.split()}
_SPOKEN = ("en", "es", "pt", "id")
_OWN_NAMES = ("de", "fr", "it", "nl", "ru")  # as in Deutsch
_CODES = ("en", "es", "pt", "de", "fr", "eng", "spa", "esp", "por", "ind", "indo", "ger", "pinyin", "romaji")
_MOST_WORDS = 4


def role_of(heading: str) -> Role | None:
    words = re.findall(r"[^\W\d_]+|#", bare(heading[:60].lower()))
    if not words or len(words) > _MOST_WORDS:
        return None
    roles = {_ROLES.get(word) or _ROLES.get(word.removesuffix("s")) for word in words}
    role = next((role for role in _HEADS if role in roles), None)
    if role in (None, "word") and (heading.lower() in _CODES or _languages() & {*words}):
        return "language"
    return role


@cache
def _languages() -> frozenset[str]:
    """Those with a code of two letters: the names of the thousands of others are too often plain words."""
    from babel import Locale

    names = [name for code in _SPOKEN for key, name in Locale(code).languages.items() if len(key) == 2]
    names += [Locale(code).languages[code] for code in _OWN_NAMES]
    return frozenset(bare(name.lower()) for name in names)
