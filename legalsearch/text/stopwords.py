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

STOP_WORDS = _words(
    en="""
    a about above according accordingly across after afterwards again against ago all almost alone
    along already also although always am among amongst an and another any anyone anything are
    around as at away be because been before behind being below beside besides between beyond both
    but by can can't cannot could despite did didn't do does doesn't doing don't done down during
    each either else enough etc even ever every everyone except far few five following for four
    from further furthermore had has have having he hence her here hereby herein hereinafter hereof
    hereto herself him himself his how however i if in indeed inside insofar instead into is it
    it's its itself least less let like many may me might more moreover most much must my neither
    never nevertheless next no none nonetheless nor not nothing notwithstanding now of off often on
    once one only onto or other others otherwise ought our out outside over own per perhaps please
    pursuant quite rather same several shall she should since so some someone something sometimes
    soon still such than that that's the their them themselves then there thereafter thereby
    therefor therefore therein thereof thereto these they this those though three through
    throughout thus to today together too toward towards two under unless unlike until up upon us
    various very via was we were what whatever when whenever where whereas whereby whether which
    while who whom whose why will with within without would yes yet you your certain particular
    accept accepts add adding adds adopt adopting adopts agree agrees allege alleges alleging allow
    allowing allows amend amending amends appear appears applicable applies apply applying approving
    argue argues arguing arise arises arising arose ask asking asks assert asserting asserts assume
    authorise authorising authorize authorizes authorizing became become becomes began begin believe
    believes bring bringing brought came cite cites citing come comes concern concerning concerns
    conclude concludes concluding concur concurring confirm consider considering considers
    constitute constitutes contain containing contains contend contends continue correcting create
    creates creating decide deciding declare declaring denies deny denying derogating describe
    determine determines determining dissenting enclose ensure enter entering establish establishes
    establishing exceed exist exists explain explains extend extending fail failing fails fall falls
    find finds fix fixing follow follows found gave get give given gives giving go goes going got
    granting held hold holds identify implementing impose imposes imposing include includes
    including indicate indicates initiating introducing involve involves involving keep knew know
    known laid lay laying lays leave left made maintain make makes making mean means meant meet met
    modifying need needs obtain occur occurs originating paid permitting prevent prohibit
    prohibiting prohibits prove provide provides providing put quoting raise raises reach read
    receive receiving recognize refer refers regard regarding regards reject relate relates relating
    relies rely remain remains repealing replacing require requires requiring said satisfy saw say
    says see seek seeking seeks seem seems seen send sent serve set sets setting show shown shows
    sought suggest suggests supplementing suspending take taken takes tell terminating thank think
    thought told took try understand understood using want went wrote
    ante app cert cf co corp ct ed eg et al ff ibid id ie inc infra jj llc llp ltd mr mrs ms nn nos
    oj op pp post re seq stat subd supp supra tr usc cfr viz vol vs cong sess rep ann pet arg ch cl
    accordance behalf born covered dear faithfully form ii iii iv lieu living relation respect
    latest sincerely view
    january february march april june july august september october november december
    """,
    pt="""
    a agora ainda alem algum alguma algumas alguns ali antes ao aos apenas apos aquela aquelas
    aquele aqueles aqui aquilo as assim ate atraves bem cada com como conforme consoante contra
    contudo cuja cujas cujo cujos da dai daquela daquele das de dela delas dele deles demais dentro
    depois desde dessa dessas desse desses desta destas deste destes disso do dois dos duas dum duma
    durante e ela elas ele eles em embora enquanto entao entre essa essas esse esses esta estas este
    estes face isso isto ja la lhe lhes lo logo los mais mas mediante menos mesma mesmas mesmo
    mesmos muito na nada nao naquela naquele nas nela nele nem nenhum nenhuma nessa nesse nesta
    neste no nos num numa nunca o onde ora os ou outra outras outro outros para pela pelas pelo
    pelos perante pois por porem porquanto porque portanto qual quais quaisquer qualquer quando
    quanto que quem quer salvo se segundo sem sempre senao seu seus si sim so sob sobre sua suas
    tais tal tambem tanto tao toda todas todavia todo todos tres tudo um uma umas uns vez
    abrange aplica aplicar aplicavel aplicaveis apreciar cabe cabendo compete conhecer considera
    considerar consiste consta constante constantes constitua constitui constituir cumpre dar decidir
    decorre decorrente decorrentes depende determina determinar deva devam deve devem devendo devera
    deveria devia diz dizer era eram esta estabelece estando estao estar estava esteja estiver exige
    exigir existe existindo existir faz fazer feita feito fez fica ficar ficou fixar foi for foram
    forem fosse ha haja havendo haver havia houve houver impede implica importa impoe incumbe integra
    obsta obter ocorre ocorrer pagar permite pode podem podendo podera poderia podia possa possam
    pressupoe pretende preve provar refere referente relativa relativas relativo relativos resulta
    resultante resultantes resultar sao seja sejam sendo ser sera serem seria sido significa tem
    tendo tenha tenham ter tera terem teria teve tinha tiver torna traduz trata tratando tratar vai
    vem verifica verificar vier visa alude constando
    previsto prevista previstos previstas referido referida referidos referidas disposto citado
    proferida proferido praticado praticados celebrado efectuada efectuado deduzido interposto
    provado provados provada punido respectiva respectivo respectivas respectivos
    auferida certa certo entrada interpostos materia prestar sofrido sofridos vigente
    al als art arts artigo artigos alinea cc ccj cp cpc cpp cpt crp csc cod dl ns ss stj
    ii iii iv vi vii viii ix xi xii
    janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro
    """,
)

# These name nothing by themselves, or together ("district court", "Official Journal"), but
# may be part of a phrase that does ("state action immunity", "tribunal arbitral").
GENERIC_WORDS = _words(
    en="""
    account act action addition agency amici amicus amount analysis annex answer appeal
    appellant appellate appellee appendix applicant application approach area argument article
    attachment authentic authority basis board brief case category certiorari change chapter chief
    circuit circumstance city claim claimant clause client code commission committee common
    community company complaint conclusion condition congress congressional consideration context
    copy council country county course court curiae date day decision defendant department detail
    detailed determination different directive dissent district doctrine document draft ec ecsc eea
    eec effect eighth element eleventh emphasis entity entry eu euratom european event example
    exhibit fact factor favor federal fifth final finding firm first footnote force fourth
    general government ground group holding implementation individual information instance
    interest interpretation issue item joint journal judge judgment justice kind language law legal
    letter level line list lower majority manner matter measure meeting member memo memorandum
    method month motion name national nature necessary new ninth note number office official opinion
    order page paragraph parliament part party people percent period person petition petitioner
    place plaintiff plurality point position power present principle problem procedure proceeding
    process product program proposal provision purpose quantity question quotation reason record
    reference regulation relevance relevant report request requirement respondent response
    result review right rule ruling scheme second secretary section sector sense series seventh
    situation sixth special specific standard state statement statute statutory subject
    subparagraph subsection suit summary supreme system table tenth term test text theory thing
    third time title total treaty trial type union united use value version way week word writ
    year advisory attorney committee confidential democratic economic english french german
    danish dutch field greek italian portuguese spanish subheading kingdom management
    possible privileged republic standing
    alabama alaska arizona arkansas california carolina colorado connecticut dakota delaware florida
    georgia hampshire hawaii idaho illinois indiana iowa jersey kansas kentucky louisiana maine
    maryland massachusetts michigan minnesota mississippi missouri montana nebraska nevada north
    ohio oklahoma oregon pennsylvania south tennessee texas utah vermont virginia washington west
    wisconsin wyoming york
    """,
    pt="""
    acao accao acordao acto ambito aplicacao apreciacao ato autor autora autos base caso causa
    circunstancia civil codigo conceito condicao conhecimento consequencia conta criterio data
    decisao decreto dia diploma direito disposicao efeito elemento entendimento exercicio existencia
    facto falta fato fim forma funcao fundamento geral instancia juiz juizo juridica juridico justica
    lado legal lei lugar medida meio mes modo momento natureza norma nova novo numero
    objecto ordem parte pedido pessoa ponto preceito pressuposto primeira primeiro principio
    processo propria proprio qualidade quantia questao razao re recorrente recorrida recorrido
    redaccao regime regra relacao requerente requerido requisito resultado reu sede segunda sentido
    situacao supremo tempo termo tipo titulo tribunal valor verificacao via vigor vista ano
    """,
)

# These are too vague to stand alone, but any phrase with them may do ("Establishment Clause").
VAGUE_WORDS = _words(
    en="""
    ability access activity administration administrator allocation amendment arrangement assessment
    assistance association ban benefit burden business buying capacity certificate characteristic
    charge choice citizen class classification commissioner communication conduct consumption
    content control corporation cost criterion defence defense definition derogation description
    development difference director distribution duty effort error establishment
    evidence exception exemption extension facility flag formula framework function fund goods grant
    harm increase injury inquiry institution intent issuance jurisdiction knowledge liability limit
    limitation material model movement notice obligation officer offense operation operator
    opportunity organisation organization origin participant payment performance plan plant policy
    practice preparation price production programme project protection public rate reduction region
    relationship relief remedy representative resource restriction risk sale scope service share
    source status structure submission superintendent supply support transfer treatment unit
    violation warden work free release exposure provider
    """,
    pt="""
    actividade acordo alteracao aquisicao atraso ausencia calculo caracter comportamento conduta
    constituicao conteudo cumprimento decurso declaracao despacho determinacao dever exigencia
    fixacao importancia inicio interesse interpretacao limite membro modificacao momento necessidade
    obrigacao ocorrencia pagamento posicao possibilidade pratica prestacao qualificacao realizacao
    referencia servico solucao dominio suspensao terceiro titular uso utilizacao vontade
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
    """One key under which to count a word's forms. `forms.forms` is exact, but gives no such key."""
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
