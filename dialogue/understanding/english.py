"""What people say around their subject, in English. cues.py explains the notation."""

CLASSES = {
    "doc": "document documents docs doc cases results result hits ones items texts stuff things"
    " anything something everything material materials sources info information examples caselaw",
    "law": "law laws rule rules legislation act acts case decision decisions ruling rulings opinion"
    " opinions judgment judgments judgements precedent precedents authorities jurisprudence"
    " regulations provisions measures requirements position",
    "about": "about abt on regarding concerning re involving mentioning discussing covering"
    " addressing governing related relating dealing",
    "treat": "mention mentions involve involves concern concerns discuss discusses cover covers"
    " deal deals talk talks relate relates refer refers contain contains address addresses",
    "these": "these those them this that",
    "one": "one result hit document doc case item act decision opinion judgment",
    "group": "group groups cluster clusters category categories option options",
    "topic": "topic search subject question query thing conversation",
    "whose": "eu european us federal scotus court relevant leading important key main landmark"
    " famous some any all recent more other good",
    "be": "is are was were",
    "judge": "court courts scotus law eu commission justices constitution judges",
    "want": "want need wanna require",
    "said": "say says said hold held decide decided rule ruled think require",
    "my": "my our",
    "a": "a an",
    "tool": "alert alerts cite citation connectors download exact export folder keyword keywords"
    " page phrase print quotes save share use wildcard wildcards word words",
    "mainly": "only just mainly mostly more most really especially particularly actually",
    "study": "essay paper thesis dissertation exam exams finals midterm class course seminar"
    " tutorial assignment coursework homework outline memo moot presentation project research",
    "body": "court tribunal parliament commission council congress legislature assembly",
    "placeholder": "some any there legislation opinions decisions rulings precedents laws rules",
    "dissent": "dissent dissents dissenting",
    "concurrence": "concurrence concurrences concurring",
}

FUNCTION_WORDS = """
    a about abt against all also am an and any anybody anyone anything are as at be because been
    being between both but by can cant concerning could did didnt do does doesnt doing dont during
    for from get gets getting got had happen happened happens has have having he her hes him his
    how i id if im in into
    involving is it its ive just me might must my of on ones only onto or our please pls regarding
    shall she shes should so some somebody someone something such than that the their them then
    there theres these they theyre this those through to under upon us was we were what whats when
    where whether which while who whom whose why with wont would you your youre youve
"""

CUES = {
    # Whole lines.
    "accept": """
        yes|yeah|yep|yup|yea|ya|y|sure|ok|okay|alright|please|definitely|absolutely
        yes|yeah|yep|sure|ok|okay? please? show|see|list me? $these $doc?
        yes|yeah|yep|sure|ok|okay lets? do|go|show|expand|widen it|that|ahead|me|so|on?
        yes|yeah|ok i do|would; yes|yeah $these $doc?; go ahead|for it?; do it|that; why not
        sounds good; of course; lets see $these?; id like to see $these; i $want to see $these
    """,
    "decline": """
        no|nope|nah|n; no|nope|nah thanks|thank|thx you?; not now|really|interested
        no? never mind; nevermind; no? leave|skip it|that; no? im good|fine; no i dont; no need
        none|neither|both of? $these?
    """,
    "back": """
        lets? go|step|take|move? me? back|backwards up|again?; undo|revert|cancel that|it|this?
        go? back one|a|<n> step|steps?; go? one|<n> step|steps back; the? previous step|one?; oops
        go? back to the? previous|last|<last> step|results|set|list|one
        go? back to where|what i|we was|were|had before?; go? back to before
        undo|remove|drop the|my|that? <last> step|filter|one|thing|search|change|constraint
        no? thats|that|this is? not what i meant|wanted; scratch|scrap|forget that|it; not $these
        thats|that|this? is? not what i|im meant|wanted|want|need|looking|after for?
        remove|drop|delete|cancel that|it|this
    """,
    "restart": """
        lets? start|begin over|again|afresh|anew|fresh; start from scratch; reset|restart|clear
        lets? start? a? new|different|another|fresh $topic; clear|reset|forget all|everything
        change|switch the? $topic|topics; im? looking? for? something else|different; from scratch
        clear|remove|reset all? the? filters
    """,
    "earlier topic": """
        go? back|return to the|my|our? previous|earlier|other|<last>|<nth>|original $topic
        the? previous|earlier|<nth> $topic; go? back to the start|beginning
    """,
    "step": "go? back|return? to? step <n>; go? back|return to the <nth> step",
    "widen": """
        widen|broaden|expand|loosen|relax it|this|that|out|the|my? search|query|results?
        wider|broader; make it wider|broader; go wider|broader; zoom out; less specific|strict
        thats|this|its? is? too few|narrow|specific|little $doc?; thats? not enough|many|much $doc?
        that|this gave|found|got me? nothing; i? got nothing|none
        i? $want more $doc?; be? more general; include|add|use|with synonyms|related terms?
    """,
    "narrow": """
        thats|this|its|there? is|are? way? too many|much|broad $doc?; fewer|less $doc
        help? me? narrow it|this|these|them? down?; be? more specific
    """,
    "any time": """
        from|in? any|all time|date|dates|year|years
        remove|drop|without|no|ignore|forget the? date|dates|year|time limit|filter|restriction?
    """,
    "any type": "any|all type|types|kind|kinds; remove|drop|without|no the? type limit|filter?",
    "any court": "from|in? any|all court|courts|source|sources|collection|collections",
    "any language": "in? any|all|both language|languages",
    "everywhere": """
        search|look|try? in? everything|everywhere instead?
        search|look|try? in|across all the? documents|collections instead?
        search|look|try? in|across? the whole|entire collection|library|database instead?
    """,
    "within": "search|look? within $these|the previous|earlier? $doc? instead?",
    "more": """
        show|see|give? me? some|a? few? more $doc?; next page|<n>?; keep going; continue
        what|anything else is|have? there|you? got?; any more|others
    """,
    "newest": """
        sort|order|show? $these|me? by? the? most|more? newest|latest|recent|newer|date $doc|
            one? <nth>?
        anything|something more? newer|recent
        whats|which|what is|are? the most? newest|latest|recent $doc|one?
    """,
    "oldest": "sort|order|show? $these|me? by? the? oldest|earliest|older $doc|one? <nth>?",
    "relevance": "sort|order? by relevance; best|most relevant|match|matches $doc? <nth>?",
    "hit": """
        open|read|show|see|view|display|give|summarize|summarise? me? the? <nth>|<last> $one?
        pull|bring|open up the? <nth>|<last> $one?; click|go on|to the? <nth>|<last> $one
        open|read|show|see|view|display me? the? number|no|$one? <n>|one
        $one number|no? <n>; open|read it|that|this one?
        open|read|show|see|view? me? the top $one
        tell me more? about the <nth>|<last> $one; what about the <nth>|<last> $one
        lets|can|could i? see|open|read the <nth>|<last> $one?
        i $want to? see|read|open? the <nth>|<last> $one
    """,
    "authorities": """
        whats|which|what|show? one|ones|me? is|are? the? most cited|important|famous $doc|$one?
        which|what one? should|do i read|start with? <nth>?
        whats|which|what|show|any? one|ones|me? is|are? the? leading|landmark|key|main $doc|
            $one|authority|authorities
    """,
    "offer": "take|accept? the? offer <n>; take|accept? the <nth> offer|suggestion",
    "why": """
        why|explain $these? $doc|$one?; how come; why so few|many $doc?; why nothing|none|zero
        why $be there no|so few|many? $doc?; why no $doc; how did you read|understand|get $these|it
        why did|do|am|are i|you? get|getting|show|showing|seeing|find|pick me? $these $doc|$one?
        why did|does|do|$be $these|it|the? <nth>|<last>? $one|$doc|number? <n>? match|matched|here|
            relevant|included|shown|there|come|show? up?
        why|explain the? <nth>|<last> $one?; why|explain $one|number? <n>
        what did you search for?; where am i; how many $doc? are? there?
    """,
    "help": """
        help me?; i need help; what can|do|should i|you do|say|ask|type here|now|next?
        how does this|it work; how do i use this|it; how do i search; im lost|confused|stuck
        i dont understand|know|get it?; instructions|commands; what now
        can? i? export|save|print|share|download $these $doc|search?
    """,
    "chat": """
        hi|hello|hey there?; good morning|afternoon|evening; bye|goodbye|cheers|thx|ty
        great|cool|nice|perfect|ok? thanks|thank you? a|so|very? lot|much?; great|cool|nice|perfect
        thats|that is? all|it|enough|great|perfect|helpful; im done
    """,
    "how to": "how do|can|would|should i|you; how to; is there a way",
    # Openings.
    "courtesy": """
        ok|okay|please|pls|plz|hi|hello|hey|hmm|hm|um|oh|so|sorry|thanks|wait|great|cool|
            then|maybe|yes|yeah|uh|yo|alright|anyway|nah|nope|lol|ugh|well|btw|umm|hmmm|
            perfect|awesome|nice|k; thank you; quick question; got it; i said; basically
        can|could|would|will you|u; lets; let me
    """,
    "actually": "actually; on second thought|thoughts",
    "now": "and? now; next; lets talk|think|try|do",
    "new": """
        lets? start? a? new|different|another|fresh $topic; start|begin over|again|afresh|anew with?
        change|changing|switch|switching the|of? $topic|topics|subjects|gears to?
        switch|switching|move|moving on? to; moving on; next up; separately
        totally|completely? unrelated|separate|different $topic|issue|but; new one
        now? for? something totally|completely|entirely? else|different; on another|different note
        i changed my mind; forget $these|it|everything|all that?; unrelated; never mind; next $topic
        now i|im $want|looking|interested|researching; search everything|everywhere for
    """,
    "return": "go|take|get|switch? me? back to; return to; go back; resume",
    "exclude": """
        but|and? not; but? without|except|excluding|exclude|minus|omit|hide|skip|ignore for?
        but? leave|take|filter|cut|weed|throw|keep out; nothing; none $about|with|from|of
        other than; apart from
        anything|everything|all but|except; i? dont|do not? $want|care
        dont show|include me?; im|i? am? not interested; neither
    """,
    "no": "but? no",
    "remove": "remove|drop|delete|forget|lose about?; get rid of; take off|away; never mind the",
    "what about": "and|but? what|how about|abt; same thing? but? for|with|in",
    "instead": """
        instead|rather; id|i would? rather|prefer; try; i mean|meant; no i mean|meant
        no wait|sorry|actually; make it|that; change it|that to
    """,
    "also": "or; also? include|including; put|bring|add back; plus; as well as; and? also show me?",
    "choose": "choose|pick|select|take|gather|tick; go with; i choose|pick; ill take",
    "refine": """
        but|and? only|just; and|but also?; also; narrow|limit|restrict|filter|refine it|this|that|
            these|them? down? to|by?; focus|focusing on; specifically|especially|particularly
        which|any|some|ones? of|among|within|from|in $these $doc? $treat?
        do|does|$be any of $these $treat?; either
        im|i am? $mainly $mainly? interested|$want|care; $doc? that|which? $be only
        the? ones|those; which ones $be? $about|$treat?; any $about|with|from|where|that $treat?
        keep
        $doc? where|when|with|involving|mentioning there? $be?; $doc? in which; in|within
        and? what if; that|which $treat; $doc that|which also; add
        does|do any? of? it|that|this|they also? apply? to?
    """,
    "request": """
        find|show|give|get|list|fetch|bring|tell|explain me|us up?; find|show|list|explain|define
        search|look|looking|searching for|up|into|at; search|google $doc|$law; pull up
        help me with?
        i|we would? $want|like to? know|see|find|read|learn|understand|research? more? out?
        id like to? know|see|find|read?; im|i am? looking|searching for; can i see|get|have|find
        i? also $want; whats the deal|story with; i? $want help with?; im|i am? curious|confused
        im|i am? trying to find|understand|figure|research out?; what do|does it say
        i? $want some? $doc|$law; $want to know|find|see
        how many of? $these? $doc? $be?; i was wondering; i wonder; any ideas|idea|thoughts
        im|i am? interested in; im|i am? researching|studying; i have a question
        im|i am? writing|doing|working on? a|an|my|some? essay|paper|thesis|dissertation|research|
            assignment|project|coursework; i $want help
        do you have|know; have you got; $be there one?; where can|do i find; what do you have|know
        what|which $whose? $doc|$law $be? there? $treat|$about|apply|applies|exist|govern|say
        what does|did|do|has|have the? supreme|european|eu|us|federal? $judge|$law $said
        has|have|did|does the? supreme|european|eu|us? $judge ever? $said $doc?
        whats|what $be? the? legal? test|standard|elements|criteria|conditions for|of
        how does|did|do|has|have the? supreme|european|eu? $judge regulate|treat|treated|handle|
            define|deal|dealt|rule|ruled|decide|interpret|interpreted|protect
        what|which $be the? $whose? $law for|of|$about; whats the $law for|$about
        what $be; whats; whats the latest; what happens|happened if|when|in
        what counts|constitutes as?
        is it legal|illegal|lawful|possible|allowed|constitutional|ok to|for
        the? meaning|definition of
    """,
    "documents": """
        the? $whose? $whose? $doc; the? $whose? supreme? $whose? case? $law $about|where|that|which|
            with|when|for|from|in
        the? $whose? supreme court $doc|$law; case law; the? $whose $law
        $about; related|relating|relevant to; that|which $treat; to do with; $treat about|with
        there $be
    """,
    # Closings and joints.
    "trailing": """
        please|pls|plz|thanks|thx; thank you; case law; cases|documents|docs|stuff|results|caselaw
        a bit|little more?; a little bit; got|have|is you|there? anything|any; now
        for me; if any|possible; by any chance; mean|means
        though|tho|lol|maybe|actually|btw|asap; or something
        tomorrow|tonight|next; next|this week
        $be mentioned|involved|discussed; regulated|governed|defined|works; under|in eu|us law
        again
        then
    """,
    "ones": "ones|one|only|bit|part|filter; in|among|within|of these|those|them|there $doc?",
    "precisely": "specifically; in particular",
    "cases about": "cases|case|caselaw|precedents|legislation about|on|regarding|involving",
    "proposal": "lets; can|could|would you|we",
    "before a verb": "help me; lets; can|could|would you; trying|want|need|like|hoping|have to",
    "why word": "why; how come",
    "listed": "these|those; <nth>|<last> one|result|hit; this|that one",
    "for": "for",
    "not": "not",
    "written in": "written? in",
    "too": "too; as well; also",
    "instead of": "instead of; rather than; in place of",
    "swap": "replace|swap|change|substitute",
    "swap for": "with|for|to|by",
    "but not": "but|and not|no|without|nothing; except|excluding for?; other than; apart from",
    "anywhere": """
        everywhere; in|across all the? documents|collections; in the whole collection|library
    """,
    "and": "and|plus|that|who|which|with|where",
    "or": "or|nor",
    "numbered": "the? $group|number|numbers|no? <n>; the? $group one; the? <nth>|<last> $group",
    # Time.
    "between": """
        between|from? <year> and|to|until|till|through <year>; in|from|between|during? <years>
    """,
    "since": """
        since <year>; from? <year> on|onwards|onward; from? <year> or|and later|after|newer
        from? <year> to|until now|today|present; starting in|from? <year>
    """,
    "after": "from? after|post <year>; later|newer than <year>; more recent than <year>",
    "before": "from? before|pre <year>; earlier|older than <year>; prior to <year>",
    "until": "until|till|through <year>; up to|until <year>; <year> or|and earlier|before|older",
    "during": "in|from|during the? year? <year>; in|from|during? the? <decade>",
    "lately": "in|from|during|over|within? the? <last>|past <n>? year|years|decade",
    "dated": "decided|adopted|published|issued|passed|dated|made|enacted",
}

# Ordinary words that may also name a subject. They are dropped only in the company of speech.
CHATTER = """
    apply arrange aware bad batch been begin best better big call chance changed check class close
    come correct covered ditch doing done drill due earlier end enough far fast feel figure find
    fine flip found full general go going good half hand hang hard head high hold home idea jump
    kind know last later learn lecture lecturer left level light line little load long look lot love
    make many matter mind miss mistake move moving need not nothing now number old order part place
    play point pop possible present previous professor put q quick rank real report rest right round
    run same set short side simple small sort start stay still stop story summary take talk teacher
    tell think thought time today ton tons top total touch try turn tutor understand use view way
    well whole work works write writing wrong zero
"""
# Words of speech that name no subject, unless the documents join them to one: "good faith".
SPOKEN = """
    actually again ah ahh along already amazing anymore anything anyways appreciate appreciated
    arent around awesome awful barely basically basics bit boring brilliant browse bunch came cheers
    chuck concentrate confusing cool couple covering curious damn definitely didnt dig digging
    discuss discusses discussing doesnt dont dunno eh else especially essentially ever everything
    exactly excellent explain explained explaining explains explore fantastic finding focus focused
    focusing forgot gave gimme glance gonna gotta great guess guys haha handful handy hardly havent
    heaps heard hello helped helpful helps hey hiya hmm honestly hoping huh i id ideal ideally ill
    im interested interesting involve involves irrelevant isnt it ive kinda lets like liked likes
    literally loads lol looked looking looks lots lovely mainly maybe me meant meh mention mentioned
    mentioning mentions mostly nevermind nice oh ok okay ones oops ourselves overview overwhelming
    peek perfect perhaps please pls possibly prefer preferably pretty primarily primer probably prof
    quickly quite really recap regulating relate relates revising rundown scroll scrolling seem
    seemed seems seen showed showing shown shows simply skim slightly something somewhat somewhere
    sorry sorta sounds specifically started stick stuck studying stuff suggest super supposed tad
    talked talking talks tbh thanks thats theres these thing things thinking throw told tomorrow
    toss totally touches touching trying tryna ugh useful useless wanna wanted wants wasnt we weird
    weve whatever whats whoa whoops wipe wish wonder wondering worked worse would wow yeah yikes yo
    you youve zoom
"""
PERSONAL = "i im ive id me my we you lets please pls thanks"

# In a line with no subject, the first of these to occur says what it asks for.
KEYWORDS = {
    "separate opinions": f"{CLASSES['dissent']} {CLASSES['concurrence']} majority+opinion"
    " majority+opinions majority+only majority+just",
    "page": "page+<n> page+<nth> page+previous page+back page+before",
    "why": "why explain how+come how+relevant how+match how+related where+come how+pick how+choose"
    " how+many what+pick",
    "any time": "date+any date+remove date+drop date+rid date+dont date+forget dates year+any"
    " year+dont year+doesnt year+remove year+drop year+rid years+all date+doesnt date+off"
    " matter+when year+away date+away",
    "earlier topic": "back+started back+beginning topic+back topic+previous topic+earlier"
    " <nth>+search <nth>+topic",
    "restart": "restart reset scratch beginning afresh anew over wipe clear start+again"
    " begin+again fresh slate new+topic new+search something+else something+different",
    "newest": "newest newer latest recent date+order date+sort",
    "oldest": "oldest older earliest chronological chronologically",
    "back": "undo back previous revert oops whoops mistake wrong worse not+quite not+what"
    " arent+what isnt+what not+right had+before didnt+mean irrelevant useless"
    " none+these nothing+useful nothing+relevant not+helpful not+useful",
    "authorities": "important leading landmark famous cited influential",
    "hit": "<nth> open number+<n> top+one top+result top+case top+hit <last>+one",
    "widen": "widen broaden broader wider expand few hardly barely not+enough not+many not+much"
    " too+narrow too+specific less+narrow less+specific less+strict zoom+out loosen handful"
    " all+there almost+nothing only+<n> short+list",
    "narrow": "narrow fewer too+many too+much too+broad overwhelming thats+lot",
    "chat": "thanks thank thx bye cheers helps helped appreciate appreciated done all+set"
    " been+help",
    "help": "help supposed confused confusing lost stuck huh dunno understand how+work how+use"
    " not+sure",
    "more": "more next rest scroll scrolling others else keep+going further",
    "accept": "yes yeah yep yup sure ok+works that+works sounds go+ahead",
    "decline": "no nope nah nevermind",
}
# In the talk around a subject, likewise.
INTENTS = {
    "remove": "remove forget nevermind never+mind drop rid lose scrap",
    "exclude": "dont+want dont+care dont+need dont+like not+interested exclude ignore skip hide"
    " toss ditch chuck cut leave+out take+out filter+out throw+out",
    "return": "back return revisit",
    "new": "switch switching unrelated new+thing different topic move+on moving new+q now+look"
    " now+need",
    "instead": "instead meant rather same+but same+for swap",
    "refine": "only ones those these them stick focus focused focusing concentrate narrow"
    " zero drill mainly mostly primarily preferably ideally especially specifically part",
}

SHORTHAND = {
    "w/": "with",
    "w/o": "without",
    "u": "you",
    "ur": "your",
    "r": "are",
    "abt": "about",
    "nvm": "nevermind",
    "b4": "before",
    "btwn": "between",
    "gimme": "give",
    "lemme": "lets",
    "wat": "what",
    "wut": "what",
    "bout": "about",
    "smth": "something",
    "sth": "something",
    "tysm": "thanks",
    "tnx": "thanks",
    "kk": "ok",
    "idk": "dunno",
    "prev": "previous",
    "yrs": "years",
    "yr": "year",
    "whys": "why",
}

LANGUAGES = {"english": "en", "portuguese": "pt", "french": "fr", "spanish": "es", "german": "de"}

OFTEN_MISSPELT = """
    about anything directives documents everything information instead looking please regarding
    regulations something
"""

# Words that open an act as often as they open a legal phrase: "just compensation", "new trial".
TWO_FACED = "just only no without search show find list open back return clear add limit take drop"
