"""The words that the rules for word forms get wrong. All are folded."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def _families(listed: str) -> dict[str, list[str]]:
    return {first: others for first, *others in (entry.split("/") for entry in listed.split())}


def _both_ways(listed: str) -> dict[str, set[str]]:
    pairs: dict[str, set[str]] = {}
    for singular, plurals in _families(listed).items():
        for plural in plurals:
            pairs.setdefault(singular, set()).add(plural)
            pairs.setdefault(plural, set()).add(singular)
    return pairs


# These also close compounds: grandchildren, chairwomen, midwives.
ENGLISH_ENDINGS = tuple(
    (singular, plural)
    for singular, (plural,) in _families(
        """
        man/men child/children wife/wives knife/knives shelf/shelves thief/thieves wolf/wolves
        tooth/teeth foot/feet trix/trices
        """
    ).items()
)
ENGLISH_PLURALS = _both_ways(
    """
    person/people ox/oxen goose/geese mouse/mice louse/lice life/lives half/halves calf/calves
    leaf/leaves loaf/loaves self/selves wharf/wharves hoof/hooves scarf/scarves dwarf/dwarves
    sheaf/sheaves brother/brethren penny/pence money/monies quiz/quizzes bus/busses gas/gasses
    criterion/criteria phenomenon/phenomena datum/data medium/media memorandum/memoranda
    addendum/addenda referendum/referenda corrigendum/corrigenda erratum/errata dictum/dicta
    curriculum/curricula stratum/strata bacterium/bacteria maximum/maxima minimum/minima
    forum/fora consortium/consortia moratorium/moratoria symposium/symposia spectrum/spectra
    quantum/quanta serum/sera ovum/ova millennium/millennia honorarium/honoraria
    appendix/appendices index/indices codex/codices vertex/vertices axis/axes
    amicus/amici alumnus/alumni syllabus/syllabi stimulus/stimuli fungus/fungi nucleus/nuclei
    radius/radii focus/foci locus/loci terminus/termini cactus/cacti corpus/corpora genus/genera
    formula/formulae alumna/alumnae larva/larvae alga/algae antenna/antennae vertebra/vertebrae
    lacuna/lacunae bureau/bureaux plateau/plateaux
    """
)
# Neither the plural of anything, nor with one: "news" is not "new", nor "does" John Doe.
ENGLISH_INVARIABLE = _words(
    """
    the and but not for nor was has had his hers its ours yours theirs this thus yes does goes are
    who she you any than that news series species whereas besides perhaps always sometimes
    unless less laches mens omen amen semen plus
    """
)
# Their 's is a verb.
ENGLISH_CONTRACTED = _words("it he she that there here what who let")

ENGLISH_PASTS = _families(
    """
    arise/arose/arisen bear/bore/borne/born beat/beaten become/became begin/began/begun bind/bound
    bite/bit/bitten bleed/bled blow/blew/blown break/broke/broken breed/bred bring/brought
    build/built burn/burned/burnt buy/bought catch/caught choose/chose/chosen come/came deal/dealt
    dig/dug draw/drew/drawn drink/drank/drunk drive/drove/driven dwell/dwelt/dwelled eat/ate/eaten
    fall/fell/fallen feed/fed feel/felt fight/fought find/found flee/fled fly/flew/flown
    forbid/forbade/forbidden foresee/foresaw/foreseen forget/forgot/forgotten
    forgive/forgave/forgiven freeze/froze/frozen get/got/gotten give/gave/given grow/grew/grown
    hang/hung/hanged hear/heard hide/hid/hidden hold/held keep/kept know/knew/known lay/laid
    lead/led leave/left lend/lent lose/lost make/made mean/meant meet/met mislead/misled
    mistake/mistook/mistaken overpay/overpaid overtake/overtook/overtaken pay/paid
    plead/pleaded/pled prove/proved/proven repay/repaid ride/rode/ridden rise/rose/risen run/ran
    say/said see/saw/seen seek/sought sell/sold send/sent shake/shook/shaken shoot/shot
    show/showed/shown sing/sang/sung sink/sank/sunk sit/sat slay/slew/slain sleep/slept slide/slid
    speak/spoke/spoken speed/sped/speeded spend/spent spill/spilled/spilt stand/stood
    steal/stole/stolen sting/stung strike/struck/stricken swear/swore/sworn swim/swam/swum
    take/took/taken teach/taught tear/tore/torn tell/told think/thought throw/threw/thrown
    understand/understood undertake/undertook/undertaken uphold/upheld wear/wore/worn win/won
    withdraw/withdrew/withdrawn withhold/withheld write/wrote/written
    """
)
ENGLISH_NOT_TENSES = _words(
    """
    need seed deed feed weed heed breed creed greed speed bleed hundred sacred wicked thing king
    ring sing bring spring string sting swing wing during evening morning nothing herring ceiling
    """
)

PORTUGUESE_PLURALS = _both_ways(
    """
    cao/caes pao/paes alemao/alemaes capitao/capitaes escrivao/escrivaes tabeliao/tabeliaes
    guardiao/guardiaes charlatao/charlataes sacristao/sacristaes catalao/catalaes capelao/capelaes
    mal/males consul/consules aval/avales qualquer/quaisquer caracter/caracteres
    carater/caracteres re/res pe/pes
    """
)
PORTUGUESE_INVARIABLE = _words(
    """
    mais mas pois depois dois seis tres deus apos antes menos atras cais demais jamais nao sim com
    sem nem por para que dos das nos nas aos
    """
)
