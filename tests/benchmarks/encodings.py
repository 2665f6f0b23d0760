"""Measures how often the encoding of a small PGN file is guessed rightly.

    python -m tests.benchmarks.encodings

Each language gives three kinds of file: one name, all its names, and names with a comment.
"""

from collections import Counter

from viewer.formats.decoding import decode, guess_encoding

WESTERN = ("cp1252", "cp850", "mac-roman")
CENTRAL = ("cp1250", "iso8859-2")
CYRILLIC = ("cp1251", "koi8-r", "cp866")
# The encodings, players' names, and a comment.
LANGUAGES = [
    (WESTERN, "Hübner; Sämisch; Grünfeld; Blübaum; Schlößer", "Weiß hätte früher rochieren müssen."),
    (WESTERN, "Réti; Lautier, Joël; Bacrot, Étienne; Sébag", "Les Blancs ont déjà une pièce de plus, très sûre."),
    (WESTERN, "Ibáñez; Antón; Domínguez; López; Peña", "¿Por qué no? El peón está débil y caerá mañana."),
    (WESTERN, "Leitão; Gonçalves; Damião; Araújo", "A posição das brancas é ótima e não há defesa."),
    (WESTERN, "Ståhlberg; Høi; Hansen, Søren; Åkesson", "Vit står bättre efter löparbytet på damflygeln."),
    (("cp1252",), "Ólafsson, Friðrik; Pétursson; Þórhallsson", "Hvítur á nú auðvelt með að þrýsta á peðið."),
    (("cp1252",), "Hübner; Müller", "Better was ¤f3, then ¦e1 and ¥b5, or £d2 and ¢h1."),
    (CENTRAL, "Świercz; Wojtaszek, Radosław; Soćko; Bartłomiej", "Białe mają przewagę, gdyż czarny goniec śpi."),
    (CENTRAL, "Opočenský; Láznička; Ftáčnik; Štoček, Jiří", "Bílý má převahu, protože černý střelec nehraje."),
    (CENTRAL, "Erdős; Lékó; Polgár; Szabó, László", "Világos előnyben van, mert a sötét futó gyönge."),
    (CENTRAL, "Gligorić; Ljubojević; Šarić; Kožul; Ivanišević", "Bijeli će pobijediti, jer crni lovac ništa ne može."),
    (CYRILLIC, "Таль; Чигорин, Михаил; Алехин; Ботвинник", "Белые стоят лучше, так как слон чёрных заперт."),
    (("cp1251",), "Іванчук; Пономарьов; Музичук, Марія", "Білі мають перевагу, бо чорний слон не грає."),
    (("cp1253",), "Κοτρωνιάς; Μπανίκας; Παπαϊωάννου", "Ο λευκός έχει καλύτερη θέση και ισχυρή επίθεση."),
    (("cp1254",), "Yılmaz; Şanal; Atalık; Erdoğmuş", "Beyaz daha iyi, çünkü siyahın fili oyun dışında."),
    (("cp1257",), "Tāls; Širovs; Čmilytė; Kovaļenko", "Baltajiem ir pārsvars, jo melnā laidnis nespēlē."),
    (("gb18030",), "丁立人; 王皓; 侯逸凡", "这一步以后白方的子力更加活跃。"),
    (("big5",), "丁立人; 王皓; 侯逸凡", "這一步以後白方的子力更加活躍。"),
    (("shift_jis",), "小島慎也; 南條遼介; 羽生善治", "この手のあと白の駒がよく働きます。"),
    (("cp949",), "이상훈; 김인규; 권세현", "이 수 이후에 백의 기물이 더 활발해집니다."),
]  # fmt: skip


def files(names, comment):
    tags = [f'[White "{name}"]\n' for name in names.split("; ")]
    for tag in tags:
        yield "one name", tag
    yield "names", "".join(tags)
    yield "comment", f"{tags[0]}\n1. e4 {{{comment}}} e5 *\n"


def measure():
    """Return the counts of the right guesses and of all files, by encoding and kind of file."""
    right, tried = Counter(), Counter()
    for encodings, names, comment in LANGUAGES:
        for encoding in encodings:
            for kind, text in files(names, comment):
                data = text.encode(encoding, "ignore")
                tried[encoding, kind] += 1
                right[encoding, kind] += decode(data, code_page=guess_encoding(data)) == data.decode(encoding)
    return right, tried


if __name__ == "__main__":
    right, tried = measure()
    for key in tried:
        print(*key, f"{right[key]} of {tried[key]}", sep="\t")
    print(f"all\t{right.total()} of {tried.total()}")
