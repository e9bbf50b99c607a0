"""Words that name no subject, by language and folded. Searching ignores none of them.

With no tagger at hand, a noun phrase is taken to be the words between stop words. So the lists
hold the verbs and adverbs of legal prose as well as function words.
"""


def _words(**by_language: str) -> dict[str, frozenset[str]]:
    return {language: frozenset(text.split()) for language, text in by_language.items()}


ARTICLES = _words(
    en="the a an its his her their any such this these those each no",
    pt="o a os as um uma seu sua seus suas",
)

# A noun phrase is likely to follow these, as it follows an article.
PREPOSITIONS = _words(
    en="of for in on by with from under against about concerning regarding between without",
    pt="de do da dos das em no na nos nas por pelo pela ao aos com sem sobre contra entre",
)

# These may stand inside a phrase: "statute of limitations", "enriquecimento sem causa".
LINKS = _words(en="of and to", pt="de do da dos das sem por em a ao e")

# What follows these is somebody's name.
HONORIFICS = _words(
    en="dr judge justice lord professor", pt="conselheiro desembargador dr dra sr sra"
)

STOP_WORDS = _words(
    en="""
    a about above absent accept accepts accordance according accordingly across add adding adds
    adopt adopting adopts after afterwards again against ago agree agrees al all allege alleges
    alleging allow allowing allows almost alone along already also although always am amend amending
    amends among amongst an and ann another ante any anyone anything app appear appears applicable
    applies apply applying approving april are arg argue argues arguing arise arises arising arose
    around as ask asked asking asks assert asserting asserts assume at august authorise authorising
    authorize authorizes authorizing away be became because become becomes been before began begin
    behalf behind being believe believes below beside besides between beyond born both bring
    bringing brought but by came can can't cannot cert certain certify cf cfr ch cite cites citing
    cl co come comes concern concerning concerns conclude concludes concluding concur concurring
    confirm confirms cong consider considering considers constitute constitutes contain containing
    contains contend contends continue corp correcting could covered create creates creating ct dear
    december decide deciding declare declaring denies deny denying derogating describe despite
    determine determines determining did didn't discuss dissenting do does doesn't doing don't done
    down drawing during each earlier ed eg eight either eleven else enclose enough ensure enter
    entering establish establishes establishing et etc even ever every everyone exceed exceeding
    exceeds except exist exists explain explains extend extending fail failing fails faithfully fall
    falling falls far february few ff fifteen fifty find finds five fix fixing follow following
    follows for foregoing form forty found four from further furthermore gave get give given gives
    giving go goes going got granted granting had has have having he held hence her here hereby
    herein hereinafter hereof hereto herself hesitate him himself his hold holds how however hundred
    i ibid id identify ie if ii iii implementing impose imposes imposing in inc include includes
    including indeed indicate indicates infra initiating inside insofar instead into introducing
    involve involves involving is it it's its itself iv january jj july june keep knew know known
    laid later latest lay laying lays least leave left less let lieu like living llc llp ltd made
    maintain make makes making many march may me mean means meant meet met might modifying more
    moreover most mr mrs ms much must my need needs neither never nevertheless next nine nn no none
    nonetheless nor nos not nothing notwithstanding november now obtain occur occurs october of off
    often oj on once one only onto op or originating other others otherwise ought our out outside
    over owe owes own paid particular pays per perhaps permitting pet please post pp prevent
    prohibit prohibiting prohibits prove provide provides providing pursuant put quite quoting raise
    raises rather re reach read receive received receiving recognize recommend recommends refer
    refers regard regarding regards reject relate relates relating relation relies rely remain
    remains rep repealing replacing represent require requires requiring reserved respect said same
    satisfy saw say says see seek seeking seeks seem seems seen send sent september seq serve served
    sess set sets setting seven several shall she should show shown shows since sincerely six sixty
    so some someone something sometimes soon sought spent stat still subd submit submitted such
    suggest suggests supp supplementing supra suspending take taken takes tell ten terminating than
    thank that that's the their them themselves then there thereafter thereby therefor therefore
    therein thereof thereto these they think thirty this those though thought thousand three through
    throughout thus to today together told too took toward towards tr try twelve twenty two under
    understand understood unless unlike until up upon us usc using various very via view viz vol vs
    want was we went were what whatever when whenever where whereas whereby whether which while who
    whom whose why will wish wishes with within without would wrote xi xii xiii xiv xv xvi yes yet
    you your yours
    """,
    pt="""
    a abrange abril agora agosto ainda al alegada alegado alem algum alguma algumas alguns ali
    alinea als alude antes ao aos apenas aplica aplicar aplicaveis aplicavel apos apreciar aquela
    aquelas aquele aqueles aqui aquilo art artigo artigos arts as assim ate atraves auferida bem
    cabe cabendo cada cc ccj celebrado certa certo citado cod com como compete conforme conhecer
    considera considerar consiste consoante consta constando constante constantes constitua
    constitui constituir contra contudo cp cpc cpp cpt crp csc cuja cujas cujo cujos cumpre da dada
    dado dai daquela daquele dar das de decidir decorre decorrente decorrentes deduzido dela delas
    dele deles demais dentro depende depois desde dessa dessas desse desses desta destas deste
    destes determina determinar deva devam deve devem devendo devera deveria devia devida devidas
    devido devidos dezembro disposto disso diz dizer dl do dois dos duas dum duma durante e
    efectuada efectuado ela elas ele eles em embora enquanto entao entrada entre era eram essa essas
    esse esses esta estabelece estando estao estar estas estava este esteja estes estiver exige
    exigir existe existindo existir exma exmo face faz fazer feita feito fevereiro fez fica ficar
    ficou fixar foi for foram forem fosse ha haja havendo haver havia houve houver ii iii impede
    implica impoe importa incumbe integra interposto interpostos isso isto iv ix ja janeiro julho
    junho la lhe lhes lo logo los maio mais marco mas materia mediante menos mesma mesmas mesmo
    mesmos muito na nada nao naquela naquele nas nela nele nem nenhum nenhuma nessa nesse nesta
    neste no nos novembro ns num numa nunca o obsta obter ocorre ocorrer onde ora os ou outra outras
    outro outros outubro pagar para pela pelas pelo pelos perante permite pode podem podendo podera
    poderia podia pois por porem porquanto porque portanto possa possam praticado praticados
    pressupoe prestar pretende preve prevista previstas previsto previstos proferida proferido
    provada provado provados provar punido quais quaisquer qual qualquer quando quanto que quem quer
    refere referente referida referidas referido referidos relativa relativas relativo relativos
    respectiva respectivas respectivo respectivos resulta resultante resultantes resultar salvo sao
    se segundo seja sejam sem sempre senao sendo ser sera serem seria setembro seu seus si sido
    significa sim so sob sobre sofrido sofridos ss stj sua suas tais tal tambem tanto tao tem tendo
    tenha tenham ter tera terem teria teve tinha tiver toda todas todavia todo todos torna traduz
    trata tratando tratar tres tudo um uma umas uns vai vem verifica verificar vez vi vier vigente
    vii viii visa xi xii
    """,
)

# These name nothing by themselves, or together ("district court", "Official Journal"), but
# may be part of a phrase that does ("state action immunity", "tribunal arbitral").
GENERIC_WORDS = _words(
    en="""
    account act action addition additional advisory agency alabama alaska amici amicus amount
    analysis annex answer appeal appellant appellate appellee appendix applicant application
    approach appropriate area argument arizona arkansas article attachment attorney authentic
    authority avenue basis board brief california carolina case category certiorari change chapter
    chief circuit circumstance city claim claimant clause client cn code colorado columbia
    commission committee common community company complaint conclusion condition confidential
    congress congressional connecticut consideration context conversation copy council country
    county course court curiae dakota danish date day decision defendant delaware democratic
    department detail detailed determination different directive dissent district doctrine document
    draft dutch ec economic ecsc eea eec effect eighth element eleventh email emphasis english
    entire entity entry esq eu euratom european event example excess exhibit facsimile fact factor
    favor fax federal field fifth final finding firm first florida footnote force fourth french
    general georgia german government greek ground group hampshire hawaii holding hour idaho
    illinois implementation indiana individual information instance interest interpretation iowa
    issue italian item jersey joint journal judge judgment justice kansas kentucky kind kingdom
    language law legal letter level line list louisiana lower maine majority management manner
    maryland massachusetts matter measure meeting member memo memorandum method michigan minnesota
    mississippi missouri montana month motion name national nature nebraska necessary nevada new
    ninth north note number office official ohio oklahoma opinion order oregon page paragraph
    parliament part party pennsylvania people percent period person petition petitioner place
    plaintiff plurality point portuguese position possible power present principle privileged
    problem procedure proceeding process product program proposal provision purpose quantity
    question quotation reading reason recipient record reference regulation relevance relevant
    report republic request requirement respondent response result review right rule ruling scheme
    second secretary section sector sense series seventh situation sixth south spanish special
    specific standard standing state statement statute statutory step street subchapter subdivision
    subheading subject subparagraph subsection suit suite summary superior supreme system table
    telephone tennessee tenth term test texas text theory thing third time title total treaty trial
    true type union united use utah value vermont version virginia washington way week west
    wisconsin word writ wyoming year york
    """,
    pt="""
    acao accao acordao acto ambito ano aplicacao apreciacao ato autor autora autos base caso causa
    circunstancia civil codigo conceito condicao conhecimento consequencia conta criterio data
    decisao decreto dia diploma direito disposicao efeito elemento entendimento exercicio existencia
    facto falta fato fim forma funcao fundamento geral instancia juiz juizo juridica juridico
    justica lado legal lei lugar medida meio mes modo momento natureza norma nova novo numero
    objecto ordem parte pedido pessoa ponto preceito pressuposto primeira primeiro principio
    processo propria proprio qualidade quantia questao razao re recorrente recorrida recorrido
    redaccao regime regra relacao requerente requerido requisito resultado reu sede segunda sentido
    situacao supremo tempo termo tipo titulo tribunal valor verificacao via vigor vista
    """,
)

# These are too vague to stand alone, but any phrase with them may do ("Establishment Clause").
VAGUE_WORDS = _words(
    en="""
    ability access activity administration administrator allocation amendment approximation
    arrangement assessment assistance association autonomous award ban benefit breach burden
    business buying calculation capacity certificate characteristic charge choice citizen class
    classification commissioner communication concept conduct connection consumption contact content
    control corporation cost criterion defence defense definition demand derogation description
    development difference director discretion distribution duty effort error establishment evidence
    exception exchange exemption exposure extension extent facility favour flag formula framework
    free function fund goods grant harm harmonisation harmonization hearing increase injury inquiry
    institution intent issuance jurisdiction knowledge length liability limit limitation material
    message model mouth movement notice objective obligation offense officer operation operator
    opportunity organisation organization origin original paper participant payment performance plan
    plant policy practice preparation price production programme project protection provider public
    rate reduction region relationship release relief remedy representative resource restriction
    risk sale scope service share source specification status structure submission
    superintendent supply support transfer treatment unit violation warden work
    """,
    pt="""
    aceitacao acordo actividade agente alteracao aquisicao atraso ausencia calculo caracter cessacao
    cessao coisa comportamento conclusao condenacao conduta constituicao conteudo cumprimento
    declaracao decurso despacho determinacao dever documento dominio exigencia fixacao importancia
    inicio interesse interpretacao limite membro modificacao momento necessidade obrigacao
    ocorrencia pagamento posicao possibilidade pratica prestacao proposta qualificacao realizacao
    reconhecimento referencia resposta servico solucao suspensao terceiro titular uso utilizacao
    vida vontade
    """,
)

# Adverbs are made freely, so their endings are listed, with the nouns that end alike.
_ADVERB_ENDINGS = {"en": "ly", "pt": "mente"}
_NOT_ADVERBS = frozenset(
    {"anomaly", "assembly", "elderly", "family", "italy", "monopoly", "supply", "semente"}
)

# Plural endings and what replaces them; the first that fits applies.
_PLURALS = {
    "en": {"ies": "y", "sses": "ss", "ches": "ch", "shes": "sh", "xes": "x", "ss": "ss", "s": ""},
    "pt": {"oes": "ao", "ais": "al", "eis": "el", "ns": "m", "res": "r", "zes": "z", "s": ""},
}


def singular(word: str, language: str) -> str:
    """One key under which to count a word's forms, which `forms.forms` lists but does not name."""
    word = word.removesuffix("'s")
    if len(word) > 3 and word[-1] == "s":
        for plural, ending in _PLURALS.get(language, {}).items():
            if word.endswith(plural):
                return word.removesuffix(plural) + ending
    return word


def ends_no_phrase(word: str, language: str) -> bool:
    """An English participle: "protected area" is a phrase, "products listed" is not."""
    return language == "en" and len(word) > 4 and word.endswith("ed") and not word.endswith("eed")


def is_stop_word(word: str, language: str) -> bool:
    """Numbers and single letters are stop words in every language."""
    if len(word) < 2 or not word.replace("'", "").isalpha():
        return True
    if language not in STOP_WORDS:
        return False
    adverb = word.endswith(_ADVERB_ENDINGS[language]) and word not in _NOT_ADVERBS
    return adverb or word in STOP_WORDS[language]
