"""What people say around their subject, in Portuguese, folded. The parts are english.py's."""

CLASSES = {
    "doc": "documents documento documentos docs casos resultados textos coisa coisas cenas algo"
    " informacao informacoes exemplos jurisprudencia acordaos",
    "law": "lei leis regras normas legislacao atos actos caso acordao decisao decisoes sentencas"
    " pareceres processos regime",
    "one": "resultado documento acordao caso decisao",
    "about": "sobre acerca relativos relativas relativo relativa relativamente referentes"
    " relacionados relacionadas respeitantes envolvendo",
    "somebody": "ele ela eles meu minha",
    "article": "o a os as um uma",
    "link": "de do da dos das ao aos",
    "sentence": "qual quais que como onde sao foi ordena ordenar ordene",
    "treat": "falam falem fala fale tratam tratem trata trate mencionam mencionem menciona referem"
    " refiram envolvem envolvam abordam abordem discutem",
    "these": "estes esses estas essas isso isto este esse esta essa aqueles",
    "among": "destes desses destas dessas nestes nesses nestas nessas deles delas",
    "the": "o a os as",
    "of": "de do da dos das",
    "in": "em no na nos nas num numa",
    "to": "a ao aos as para",
    "group": "grupo grupos categoria categorias opcao opcoes",
    "topic": "tema pesquisa assunto pergunta busca topico consulta questao",
    "time": "data datas ano anos",
    "body": "tribunal supremo relacao parlamento assembleia comissao conselho",
    "was": "houve ha havia haja houvesse existe existem exista",
    "want": "quero queria preciso precisava precisar gostava gostaria pretendo procuro",
    "matter": "interessa interessam importa importam",
    "show": "mostra mostre mostrar ver ve veja da dar lista listar abre abra abrir ler le leia",
    "search": "procura procurar procure pesquisa pesquisar pesquise",
    "learn": "saber ver encontrar ler pesquisar estudar perceber entender falar escrever",
    "back": "volta volte voltar voltemos regressa regressar regresse recua recuar retroceder",
    "drop": "remove remover remova tira tirar tire retira retirar retire apaga apagar apague"
    " esquece esquecer esqueca limpa limpar",
    "narrow": "limita limitar limite restringe restringir restrinja cinge cingir cinja filtra"
    " filtrar filtre refina refinar",
    "move": "muda mudar mude mudando passa passar passe passando passemos",
    "mainly": "so apenas somente sobretudo principalmente especificamente idealmente",
    "study": "trabalho tese dissertacao exame teste frequencia oral aula cadeira apresentacao",
    "tool": "alerta aspas exata expressao exportar exporto filtrar frase guardar guardo imprimir"
    " palavra palavras partilhar pesquiso",
}

_CONTROLS = {
    "offer": "aceito|aceitar? a? oferta|sugestao <n>; <nth> oferta|sugestao",
    "step": "passo <n>; <nth> passo",
    "pages back": "pagina anterior; <n>? pagina|paginas atras",
    "page": "pagina <n>; <nth> pagina",
    "why": """
        porque|explica|explique|explicar|quantos; porque|explica .. <n>; por que $these
        por|qual que|a razao|motivo; onde estou
    """,
    "any time": """
        qualquer|todos|todas os|as? $time; sem|$drop .. filtro|limite? de|da? $time
        $time nao $matter
    """,
    "any type": "qualquer tipo; todos os tipos",
    "any court": "qualquer tribunal|colecao; todos os tribunais",
    "any language": "qualquer lingua|idioma; todas as linguas",
    "topic start": "$back $to o? inicio|principio",
    "first topic": "$back .. $topic inicial",
    "earlier topic": "$topic anterior; <nth>|<last> $topic",
    "restart": """
        recomecar|recomeca|reiniciar; comecar|comeca .. novo|inicio|zero|vez; [ limpa|limpar ]
        nova|novo|outra|outro $topic|coisa; $move de $topic; $drop tudo; do zero
    """,
    "everywhere": "em tudo; em|$search todos os? documentos; [ $search? tudo ]",
    "within": "dentro $among; [ $search? $among $doc? ]",
    "newest": "mais recente|recentes|novos <nth>?; recentes; por data",
    "oldest": "mais? antigo|antigos|antigas <nth>?",
    "relevance": "por relevancia; mais relevantes <nth>?",
    "authorities": "mais citado|citados|importante|importantes",
    "back": """
        $back|atras|tras|anterior|anteriores|desfaz|desfazer|desfaca|enganei|ups; [ esquece ]
        $back um|<n> passo|passos; passo anterior|atras; anula|anular isso? ]
        nao era|e bem? isso|isto; nao era|ajuda; $drop isso|isto; $drop o <last>? filtro; foi engano
        esta errado
    """,
    "widen": """
        alarga|alargar|alargue|amplia|ampliar|expande|expandir a? $topic?
        poucos|pouquissimo|sinonimos; mais geral|amplo|abrangente; muito|tao pouco; quase nada
        so isto; $want mais $doc?
    """,
    "narrow": "demasiados|demais|muitos|tantos; menos $doc; mais especifico",
    "hit": "<nth>|<last> $one?; $show|$one $the? numero? <n>; abre|abra|abrir|le|leia $these",
    "help": """
        ajuda|ajude|socorro|instrucoes|perdido|perdida; como .. funciona|usa|mexe
        que posso|devo|faco fazer|dizer|perguntar|escrever?
        nao .. percebo|percebi|perceber|entendo|sei
    """,
    "more": """
        mais|seguinte|seguintes|restantes|resto|outros|continua|continuar
        proxima|seguinte? pagina seguinte?
    """,
    "decline": """
        [ nao|no|nenhum|nenhuma|ambos ]; nao obrigado|obrigada|quero|vale a? pena?; agora nao
        deixa estar|la ]; nao e preciso
    """,
    "accept": """
        [ s|certo|forca|exato|isso ]; sim|claro; pode ser; esta bem; [ por favor ]; vamos a isso
        [ quero ver? ]; $show $these $doc? ]; [ mostra|mostre ]
    """,
    "chat": """
        ola|oi ]; bom dia; boa tarde|noite; obrigado|obrigada pela? ajuda?; e tudo
        era mesmo isto|isso; adeus|otimo|perfeito|impecavel|chega|valeu|ajudou
    """,
}

_OPENINGS = {
    "new": """
        nova|novo|outra|outro $topic|coisa; $move de $topic; bem? $move agora? $to; recomecar
        comecar|comeca de|do novo|zero; esquece la? isso|tudo; agora $want
    """,
    "return": "$back $to; retomar|retoma",
    "exclude": """
        nao quero|mostres|incluas ver?; nao me? $matter; nao $treat
        nada $of|$about?
        tudo|todos menos|exceto|excepto
        sem|exceto|excepto|menos|excluindo|tirando|salvo|nem|dispenso
        exclui|excluir|exclua|ignora|ignorar|ignore; deixa|deixar de fora
    """,
    "no": "nao",
    "remove": "$drop",
    "what about": """
        e quanto|relativamente $to; e em relacao $to; e sobre|para|em|no|na|$the; que tal
        o mesmo para|com|sobre; e se for|fosse antes?
    """,
    "instead": """
        nao espera|desculpa; em vez disso; ou antes|melhor; queria|quis dizer
        tenta|experimenta|prefiro; $show|$search|$want|tenta antes
    """,
    "also": "ou tambem?; inclui|incluir|inclua|incluindo|acrescenta|acrescentar|junta tambem?",
    "choose": "escolho|escolhe|escolher|seleciona|selecionar|selecciona",
    "refine": """
        $mainly|$among|$in|tambem|aqueles|aquelas|onde|com; mas; [ e; entre $these; dentro $among
        e se; $the que|$of|com|sobre; $narrow a? pesquisa|busca? $to|por?
        foca|focar|fica|ficar $in|com; que $treat; no ambito $of; de preferencia
        $in|$to caso|casos de; a parte $of; $matter
    """,
    "actually": "afinal; pensando bem|melhor",
    "now": "e? agora; vamos falar|ver|tratar",
    "request": """
        $show|encontra|encontrar|encontre|diz|explica|indica; $search por?
        $want de|e? $learn? mais|melhor?; estou|tou|ando a procura|procurar|$learn
        $was|tens|tem algum|alguma|alguns? $doc|$law
        diz|dizem|decidiu|entende $the? lei|tribunal|tribunais|stj|supremo|jurisprudencia
        o que e|sao|significa|acontece|tens|tem|ha|existe; qual|quais e|sao? $the?
        quando|como e? que? se? aplica|funciona; quando e que; que $doc|$law $was|$treat
        e possivel|legal|permitido|licito; onde encontro; em que consiste; nao sei nada|muito
    """,
    "documents": """
        todos? os? $doc; $law $about|onde|que; $doc|$law do stj|supremo; $about; quais $treat
        a respeito; em materia de; qualquer coisa; tem|tenham|tenha a ver com
    """,
    "courtesy": """
        ola|entao|desculpa|obrigado|obrigada|sim|talvez|vamos|pronto|olha|fixe|queira; por favor
        ja agora; bom dia; boa tarde|noite; podes|pode|podia|podias|consegues
    """,
    "lead-in": "$doc|$law|$study|$learn|duvida|duvidas $about",
    "course": "$study de .. $about; para o|a? meu|minha|nosso|nossa $study de? ..",
}

_CLOSINGS = {
    "trailing": """
        por favor; obrigado|obrigada|sff|pf|pff|agora; outra vez; de novo; um pouco|bocado
        tens|tem|ha alguma coisa; para hoje|amanha
    """,
    "… instead": "em vez disso",
    "… also": "tambem",
    "… new": "em tudo; em todos os documentos",
    "… remove": "nao me? $matter",
    "ones": "apenas|somente|$among",
    "… refine": "especificamente; em particular|concreto",
}

_LIMITS = {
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
    "decade": "decada; anos <n>|<year>",
    "dated": "publicados|publicadas|proferidos|proferidas|decididos|adotados|adotadas",
    "written in": "escritos|escritas|redigidos? em lingua?",
    "dissent": "voto|votos de? vencido|vencidos",
    "concurrence": "votos concordantes",
    "court": "posicao maioritaria",
    "… newest": "$the? mais recentes <nth>? ]; ordenados|ordenadas? por data ]",
    "… oldest": "$the? mais antigos|antigas <nth>? ]",
    "newest …": "$the? mais recentes",
    "oldest …": "$the? mais antigos|antigas",
}

_JOINTS = {
    "and": "e|que|com",
    "or": "ou|nem",
    "not": "nao",
    "negation": "nao",
    "but not": "mas nao|sem; exceto|excepto|excluindo|tirando",
    "leave out": "deixa|deixar|deixando de fora; exclui|exclua",
    "instead of": "em vez|lugar $of; ao inves $of",
    "swap": "substitui|substituir|substitua|troca|trocar|troque",
    "swap for": "por|pelo|pela|pelos|pelas",
    "cases about": "acordaos|casos|jurisprudencia $about",
    "numbered": "$the? $group|numero? <n>; $the? <nth>|<last> $group",
    "how to": "como e? que? posso|faco|se; como exporto|guardo|pesquiso|filtro",
    "this one": "este|esse",
    "particle": "de fora",
    "chatter": "estou|tou|ando muito|meio? _ sobre|acerca",
}

CUES = _CONTROLS | _OPENINGS | _CLOSINGS | _LIMITS | _JOINTS

FUNCTION_WORDS = """
    a acerca aconteceu algo alguem algum alguma algumas alguns ao aos apenas aquele aqueles as com
    como contra da das de do dos durante e ela ele eles em entre era essa essas esse esses esta
    estao estar estas estava este estes eu foi foram fui ha haja havia houve isso isto lhe mas me
    meu minha na nas no nos num numa o ocorreu onde os ou para pela pelas pelo pelos pode podem por
    porque posso quais qual quando que quem sao se seja ser seu seus so sobre sua suas tambem tem
    tenho ter um uma umas uns
"""
PERSONAL = "eu me meu minha tenho isto isso este estes esse esses"
SPOKEN = """
    achas acho afinal agora ah ajudou ando aparece aparecem aparecer apareceu arranja arranjar
    arranjas bocadinho bocado bora ca calhar chega coisas consegues consigo curiosa curiosidade
    curioso dava deixa demais diz dizer enganei entao entender epa espera espreitar esquece estou
    explica explicar faco fala falam falem falou fica ficar fixe foca focar giro gostaria gostava
    hmm idealmente imenso interessa interessada interessado interessam la mostra mostrar mostras
    mudei obrigada obrigado ok ola olha opa otimo pa perceber percebi percebo podes poe pois poucos
    preciso prefiro principalmente procuro prof pronto quase queria quero saber sei sera sobretudo
    stor surge talvez tens tenta tira tirar todos tou tudo ups valeu vamos ver
"""
CHATTER = "disciplina faculdade ideia jeito ordena ordenar pediu preparar professor"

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

LAY_WORDS = {
    "patrao patroa chefe": "empregador, entidade patronal",
    "empregado empregada": "trabalhador",
    "ordenado": "salário, retribuição",
    "inquilino inquilina": "arrendatário",
    "casa": "habitação, imóvel",
    "dono dona": "proprietário",
    "miudo miuda crianca": "menor, filho",
    "ex": "cônjuge, divórcio",
    "namorado namorada": "união de facto",
    "carro": "veículo, automóvel",
    "mota": "motociclo",
    "bati batida": "colisão, embate",
    "bateu bateram": "agressão, ofensas corporais, embate",
    "aleijei magoei": "lesão, acidente",
    "bebado bebedo": "álcool, embriaguez",
    "droga": "estupefaciente",
    "cadeia": "prisão",
    "roubaram roubou": "furto",
    "enganado enganada enganaram enganou": "burla, dolo",
    "barulho": "ruído",
    "estragado estragada avariado avariada": "defeito",
    "morreu": "morte, falecimento",
    "emprestei emprestimo": "mútuo",
}

LANGUAGES = {"ingles": "en", "portugues": "pt", "frances": "fr", "espanhol": "es", "alemao": "de"}

OFTEN_MISSPELT = "acordaos documentos jurisprudencia"

TWO_FACED = "ajuda junta limita lista menos nao pesquisa procura recua salvo sem troca volta"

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
