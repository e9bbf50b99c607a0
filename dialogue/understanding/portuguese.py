"""What people say around their subject, in Portuguese, folded. cues.py explains the notation."""

CLASSES = {
    "doc": "documents documento documentos docs casos resultados textos coisas algo informacao"
    " informacoes exemplos jurisprudencia acordaos",
    "law": "lei leis regras normas legislacao atos actos caso acordao decisao decisoes sentencas"
    " pareceres processos regime",
    "about": "sobre acerca relativos relativas relativo relativa relativamente referentes"
    " relacionados relacionadas respeitantes envolvendo",
    "treat": "falam falem fala fale tratam tratem trata trate mencionam mencionem menciona referem"
    " refiram envolvem envolvam abordam abordem discutem",
    "these": "estes esses estas essas isso isto este esse esta essa aqueles",
    "among": "destes desses destas dessas nestes nesses nestas nessas deles delas",
    "the": "o a os as",
    "of": "de do da dos das",
    "to": "a ao aos as para",
    "one": "resultado documento acordao caso decisao",
    "group": "grupo grupos categoria categorias opcao opcoes",
    "topic": "tema pesquisa assunto pergunta busca topico consulta questao",
    "show": "mostra mostre mostrar mostra-me mostre-me ver veja da-me de-me"
    " dar-me mostrar-me lista listar",
    "open": "abre abra abrir ler le leia",
    "back": "volta volte voltar voltemos regressa regressar regresse recua recuar retroceder",
    "want": "quero queria preciso precisava gostava gostaria pretendo",
    "a": "um uma",
    "tool": "alerta aspas exata expressao exportar exporto filtrar frase guardar guardo imprimir"
    " palavra palavras partilhar pesquiso",
    "my": "meu minha nosso nossa",
    "study": "trabalho tese dissertacao exame teste frequencia oral aula cadeira apresentacao",
    "body": "tribunal supremo relacao parlamento assembleia comissao conselho",
    "placeholder": "coisa duvida duvidas nada",
    "dissent": "vencido vencidos",
    "concurrence": "concordantes",
    "was": "houve ha havia haja houvesse existe existem exista",
    "drop": "remove remover remova tira tirar tire retira retirar apaga apagar esquece esquecer",
}

FUNCTION_WORDS = """
    aconteceu ocorreu
    a acerca algo alguem algum alguma algumas alguns ao aos apenas aquele aqueles as com como contra
    da das de do dos durante e ela ele eles em entre era essa essas esse esses esta estao estas
    estava este estes eu foi foram ha haja havia houve isso isto lhe mas me meu minha na nas no nos
    num numa o onde os ou para pela pelas pelo pelos pode podem por porque posso quais qual quando
    que quem sao se seja ser seu seus so sobre sua suas tambem tem tenho ter um uma umas uns
"""

CUES = {
    "accept": """
        sim|s|claro|certo|forca|exato|isso; sim? pode ser; esta bem; sim? por favor; claro que sim
        sim $show|quero|claro ver? $these?; quero? $show $these $doc?; quero ver?; vamos a isso
        sim? mostra-os|mostre-os|mostra-mos
    """,
    "decline": """
        nao obrigado|obrigada|quero|vale? a? pena?; agora nao; deixa estar|la; nao e preciso
        nenhum|nenhuma|ambos
    """,
    "back": """
        $back para? atras|tras?; atras; desfaz|desfazer|desfaca|anula|anular isso?
        o? passo? anterior
        $back um|<n> passo|passos atras?; $back $to o? passo|resultados anterior|anteriores
        nao era|e isso que? eu? queria|quero|procuro?; enganei-me; esquece isso?
        $drop isso|isto
    """,
    "restart": """
        recomecar|recomeca|reiniciar|limpar|limpa tudo?; comecar|comeca de|do novo|inicio|zero
        uma|um? nova|novo|outra|outro $topic; mudar|muda|mudando de $topic; outra coisa
        esquece tudo
    """,
    "earlier topic": """
        $back $to $the? $topic anterior|inicial; $back $to $the? <nth>|<last> $topic
        $topic anterior; $back $to o? inicio|principio
    """,
    "step": "$back? $to? o? passo <n>; $back $to o? <nth> passo",
    "widen": """
        alarga|alargar|alargue|amplia|ampliar|expande|expandir a? pesquisa|busca?
        mais geral|amplo|abrangente; sao? muito? poucos $doc?; $want mais $doc?
        com|inclui sinonimos
    """,
    "narrow": "sao? demasiados|muitos $doc?; menos $doc; mais especifico",
    "any time": """
        qualquer data|ano; todos os anos; todas as datas; sem|$drop a|o? limite|filtro? de? data
    """,
    "any type": "qualquer tipo; todos os tipos",
    "any court": "de|em? qualquer tribunal|colecao; de|em? todos os tribunais",
    "any language": "em? qualquer lingua|idioma; em? todas as linguas",
    "everywhere": "pesquisa|pesquisar|procura|procurar? em tudo|todos os? documentos?",
    "within": "pesquisa|pesquisar|procura|procurar? dentro? $among $doc?",
    "more": """
        $show|ha|tens? mais $doc?; pagina? seguinte; proxima pagina; continua|continuar
        $show|ha outros
    """,
    "newest": """
        $show|ordena|ordenar? por? $the? mais recente|recentes|novos <nth>?; ordena|ordenar por data
    """,
    "oldest": "$show|ordena|ordenar? por? $the? mais antigo|antigos|antigas <nth>?",
    "relevance": "ordena|ordenar? por relevancia; os? mais relevantes <nth>?",
    "hit": """
        quero? $open|$show? $the? <nth>|<last> $one?; quero? $open|$show $the? numero|$one? <n>
        $the? $one numero? <n>; $open $these; e $the <nth>|<last> $one?
    """,
    "authorities": "qual|quais? e|sao? $the? mais citado|citados|importante|importantes",
    "offer": "aceito|aceitar? a? oferta|sugestao <n>; a? <nth> oferta|sugestao",
    "why": """
        porque|explica|explique|explicar $these? $doc|$one?
        por que razao|motivo? $these? $doc|$one?
        porque|explica e? que? aparece|apareceu? $the? <nth>|<last> $one? aparece|apareceu?
        porque|explica $the? $one? <n>; porque e? que? nao ha $doc|nada; porque tao poucos
        porque e? que? $these? $doc? aparece|aparecem $these? $doc?; quantos sao|ha?; onde estou
    """,
    "help": """
        ajuda|ajuda-me|ajude-me|socorro|instrucoes; preciso de ajuda
        como e? que? isto? funciona isto?
        o que posso|devo fazer|dizer|perguntar|escrever; nao percebo|entendo|sei
    """,
    "chat": """
        ola|adeus|oi; bom dia; boa tarde|noite; muito? obrigado|obrigada; otimo|perfeito
        chega|valeu; e tudo
    """,
    "how to": "como e? que? posso|faco|se; como exporto|guardo|pesquiso|filtro",
    "courtesy": """
        ja agora; pronto|olha|fixe
        ola|entao|desculpa|obrigado|obrigada|sim|talvez|vamos; por favor; bom dia
        boa tarde|noite; podes|pode|podia|podias|consegues me?
    """,
    "actually": "afinal; pensando bem|melhor",
    "now": "e? agora; vamos falar|ver|tratar",
    "new": """
        uma|um? nova|novo|outra|outro $topic; mudar|muda|mudando de $topic para?; outra coisa
        comecar|comeca de|do novo|zero com?; recomecar com?; esquece isso|tudo
        agora $want|procuro; passemos|passar|muda|mudar $to
    """,
    "return": "quero? $back $to; retomar|retoma",
    "exclude": """
        mas|e? nao quero|mostres|incluas?; mas? sem|exceto|excepto|menos|excluindo|tirando|salvo
        exclui|excluir|exclua|ignora|ignorar; nada $of|$about; tudo|todos menos|exceto|excepto; nem
        nao me interessa|interessam
    """,
    "remove": "$drop",
    "what about": """
        e quanto|relativamente $to; e em relacao $to
        e sobre|para|em|no|na; e $the; que tal; o mesmo para|com|sobre; e se for|fosse
    """,
    "instead": """
        nao espera|desculpa
        em vez disso; ou antes|melhor; queria|quis dizer; tenta|experimenta; antes? prefiro
        $show|ve|procura|tenta antes
    """,
    "also": "ou tambem?; inclui|incluir|inclua|incluindo|acrescenta|acrescentar|junta tambem?",
    "choose": "escolho|escolhe|escolher|seleciona|selecionar|selecciona",
    "refine": """
        mas|e? so|apenas|somente; e|mas tambem?; tambem; quais|algum|alguns? $among $doc?
        dentro $among; entre $these; $the que|$of|com|sobre; aqueles|aquelas
        limita|limitar|restringe|restringir|filtra|filtrar|refina $to|por?; especificamente
        $doc|$the? onde|com $was?; $doc|$the? em que $was?; $doc? nos quais
        em|no|na|nos|nas|num|numa
        $the? que $treat; e se; no ambito $of; de preferencia; em|nos caso|casos de
    """,
    "request": """
        $show|encontra|encontrar|encontre|diz-me|explica-me|indica me?
        procura|procurar|procure|procuro|pesquisa|pesquisar|pesquise por?
        eu? $want de|e? saber|ver|encontrar|ler|pesquisar? mais?
        estou|ando a procura|procurar|estudar
        estou a fazer|escrever um|uma trabalho|tese; $was|tens|tem algum|alguma|alguns? $doc|$law
        o que e? que? diz|dizem|decidiu|entende $the? lei|tribunal|tribunais|stj|supremo|
            jurisprudencia
        o que e? que? tens|tem|ha|existe; quando|como e? que? se? aplica
        o que e|sao|significa; o que acontece se|quando; qual|quais e|sao? $the?
        que $doc|$law $was|$treat
        e possivel|legal|permitido|licito; onde encontro; em que consiste; como funciona
        quando e que; nao sei nada|muito
    """,
    "documents": """
        $the|algum|alguma|alguns|todos? os? $doc; $the? $law $about|onde|que
        $doc|$law do stj|supremo; $about; que|quais $treat; a respeito; em materia de
        alguma|qualquer coisa
        que? tem|tenham|tenha a ver com
    """,
    "trailing": """
        por favor; obrigado|obrigada; sff|pf|pff; outra vez; de novo; agora; um pouco|bocado
        tens|tem|ha alguma coisa
    """,
    "ones": "apenas|somente; $among",
    "precisely": "especificamente; em particular|concreto",
    "not": "nao",
    "cases about": "acordaos|casos|jurisprudencia $about",
    "proposal": "vamos|podes|podemos",
    "before a verb": "podes|podia|podias|consegues|quero|queria; preciso|gostava|gostaria de",
    "why word": "porque; por que razao|motivo",
    "listed": "estes|esses; <nth>|<last> resultado",
    "for": "para o|a?",
    "written in": "escritos|escritas|redigidos? em lingua?",
    "too": "tambem",
    "instead of": "em vez|lugar $of; ao inves $of",
    "swap": "substitui|substituir|substitua|troca|trocar|troque",
    "swap for": "por|pelo|pela|pelos|pelas",
    "but not": "mas nao|sem; exceto|excepto|excluindo|tirando",
    "anywhere": "em tudo; em todos os documentos",
    "and": "e|que|com",
    "or": "ou|nem",
    "numbered": "$the? $group|numero? <n>; $the? <nth>|<last> $group",
    "between": "entre|de|desde <year> e|a|ate <year>; em|de|entre <years>",
    "since": "desde <year>; a partir de <year>; de? <year> em|para diante|ca",
    "after": "depois de <year>; apos <year>; posterior|posteriores a <year>",
    "before": "antes de <year>; anterior|anteriores a <year>",
    "until": "ate <year>",
    "during": """
        em|durante <year>; no|do ano de? <year>; nos|dos? anos <decade>|<n>|<year>
        na|da? decada de <n>|<year>
    """,
    "lately": "nos|dos|no|do|na|da? <last> <n>? ano|anos|decada",
    "dated": "publicados|publicadas|proferidos|proferidas|decididos|adotados|adotadas",
}

CHATTER = """
    aula bem certo coisa dar disciplina duvida engano errado estudar exame faculdade falar fazer
    filtro hoje ideia jeito mal melhor muito ordena passa passar pelos pouco preferencia preparar
    professor tentar tipo tudo
"""
SPOKEN = """
    achas acho afinal agora ah ajudou ando aparece aparecem aparecer arranja arranjar arranjas
    bocadinho bocado ca calhar chega coisas consegues consigo curiosa curiosidade curioso dava deixa
    demais diz dizer enganei entao entender espera esquece estou eu explica explicar faco fala falam
    falem falou fica ficar fixe foca focar giro gostaria gostava hmm idealmente imenso interessa
    interessada interessado interessam isso isto la me mostra mostrar mostras mudei obrigada
    obrigado ok ola olha opa otimo pa perceber percebi percebo podes poe pois poucos preciso prefiro
    principalmente procuro prof pronto quase queria quero saber sei sera sobretudo stor talvez tenho
    tens tenta tira tirar ups valeu vamos ver
"""
PERSONAL = "eu me quero queria preciso gostava tenho estou ando vamos podes ajuda-me"

KEYWORDS = {
    "separate opinions": "voto+vencido votos+vencido votos+vencidos votos+concordantes",
    "page": "pagina+<n> pagina+<nth> pagina+anterior pagina+atras",
    "why": "porque explica explique razao+este razao+estes",
    "any time": "data+tira data+sem data+esquece data+remove data+qualquer data+nao datas ano",
    "newest": "recente recentes mais+novos",
    "oldest": "antigo antigos antigas",
    "widen": "alarga alargar amplia ampliar poucos muito+pouco quase+nada tao+pouco so+isto",
    "narrow": "demasiados demais muitos tantos",
    "restart": "recomecar reiniciar zero outro novo nova limpa limpar outra+coisa outra+pesquisa",
    "back": "desfaz desfazer atras anterior engano enganei-me errado filtro nao+era nao+isso volta"
    " nao+ajuda",
    "authorities": "importante importantes citado citados",
    "hit": "<nth> abre abrir numero+<n> o+<last>",
    "chat": "obrigado obrigada chega valeu ajudou",
    "help": "ajuda ajuda-me percebi percebo entendo faco perdido perdida nao+sei como+funciona"
    " nao+perceber",
    "more": "mais seguinte seguintes restantes resto outros",
    "accept": "sim claro pode+ser",
    "decline": "nao",
}
INTENTS = {
    "remove": "tira tirar retira retirar esquece remove",
    "exclude": "nao+quero nao+interessa nao+interessam exclui excluir fora ignora dispenso",
    "return": "volta voltar voltemos",
    "new": "mudar mudando assunto tema outra+coisa",
    "instead": "prefiro afinal enganei-me",
    "refine": "so apenas fica ficar foca focar sobretudo principalmente preferencia idealmente",
}

SHORTHAND = {
    "pq": "porque",
    "q": "que",
    "c/": "com",
    "s/": "sem",
    "tb": "tambem",
    "tbm": "tambem",
    "qd": "quando",
    "obg": "obrigado",
    "obgd": "obrigado",
    "pfv": "sff",
    "mt": "muito",
    "mto": "muito",
}

LANGUAGES = {"ingles": "en", "portugues": "pt", "frances": "fr", "espanhol": "es", "alemao": "de"}

OFTEN_MISSPELT = "acordaos documentos jurisprudencia"

TWO_FACED = "sem nao pesquisa procura lista volta recua menos salvo ajuda troca junta limita"

# The names that collections in English give their types.
TYPES = {
    "diretiva": "directive",
    "directiva": "directive",
    "regulamento": "regulation",
    "decisao": "decision",
    "parecer": "opinion",
    "acordao": "judgment",
    "sentenca": "judgment",
    "lei": "statute",
}
