"""What people say around their subject, in English. cues.py explains the notation."""

CLASSES = {
    "doc": "document documents docs doc cases results result hits ones items texts stuff things"
    " anything something everything material materials sources info information examples caselaw",
    "law": "law laws rule rules legislation act acts case decision decisions ruling rulings opinion"
    " opinions judgment judgments judgements precedent precedents authority authorities"
    " jurisprudence regulations provisions measures requirements position",
    "one": "one result hit document doc case item act decision opinion judgment",
    "about": "about on regarding concerning re involving mentioning discussing covering"
    " addressing governing related relating dealing pertaining",
    "particle": "out up off",
    "somebody": "they he she my someone somebody",
    "article": "the a an",
    "link": "to of for with",
    # With one of these, a line is no noun phrase.
    "sentence": "what whats which why how where is are was were can could do does did go give show"
    " open read see put sort order take make start search look bring click use if",
    "treat": "mention mentions involve involves concern concerns discuss discusses cover covers"
    " deal deals talk talks relate relates refer refers contain contains address addresses",
    "these": "these those them this that it",
    "group": "group groups cluster clusters category categories option options",
    "topic": "topic topics search subject subjects question query thing conversation",
    "filter": "filter filters limit limits restriction constraint",
    "time": "date dates year years time period",
    "whose": "eu european us federal supreme scotus court relevant leading important key main"
    " landmark famous some any all recent more other good",
    "judge": "court courts scotus law eu brussels commission justices constitution judges",
    "body": "court tribunal parliament commission council congress legislature assembly",
    "be": "is are was were",
    "not": "not dont doesnt didnt isnt arent wasnt werent cant wont never",
    "want": "want need wanna require",
    "said": "say says said did hold held decide decided ruled think regulate treat treated handle"
    " define dealt interpret interpreted protect",
    "show": "open read show see view display give list summarize summarise",
    "learn": "know find learn understand research read reading write writing hear ask asking"
    " talk think curious confused wondering",
    "back": "back return revisit resume",
    "drop": "remove drop delete forget lose scrap cancel clear lift bin wipe",
    "omit": "exclude excluding omit hide skip ignore disregard discard eliminate toss ditch chuck",
    "narrow": "narrow limit restrict confine filter refine",
    "mainly": "only just mainly mostly primarily especially particularly specifically preferably"
    " ideally",
    "fresh": "new different another fresh separate unrelated",
    "newest": "newest latest recent newer freshest",
    "oldest": "oldest earliest older chronological chronologically",
    "best": "leading landmark key main important famous influential seminal cited cites",
    "essay": "essay thesis dissertation finals midterm seminar tutorial assignment coursework"
    " homework outline memo moot presentation lecture",
    "study": "paper exam exams class course project research brief note",
    "day": "today tonight tomorrow monday tuesday wednesday thursday friday saturday sunday",
    "tool": "alert alerts cite citation connectors download exact export folder keyword keywords"
    " page phrase print quotes save share use wildcard wildcards word words",
}

# What a line with no subject asks for. Of two that it holds, the earlier in controls.py counts.
_CONTROLS = {
    "offer": "take|accept? offer <n>; take|accept? the? <nth> offer|suggestion",
    "step": "step <n>; <nth> step",
    "pages back": "$back one|a|<n>? page|pages; previous|<last> page; page before; <n>? pages back",
    "page": "page <n>; <nth> page; $back to page <n>",
    "why": """
        why|explain; why|explain .. <n>; how come
        how|what .. relevant|match|matched|related|pick|choose|basis|reason; how did you
        where .. come from; how many; what did you search; where am i
    """,
    "any time": """
        any|all $time is? fine?; $drop|without|no|ignore|expand|rid .. $time $filter?
        $time .. $not|off|away matter?; $not matter when; $not care .. $time|when
    """,
    "any type": "any|all type|types|kind|kinds; $drop|without|no the? type $filter?",
    "any court": "any|all court|courts|source|sources|collection|collections",
    "any language": "any|all|both language|languages",
    "topic start": "$back .. start|beginning|started",
    "first topic": "$back .. original $topic",
    "earlier topic": "$back .. previous|earlier|other|<last> $topic; previous|earlier|<nth> $topic",
    "restart": """
        start|begin .. over|again|afresh|anew|fresh|scratch|beginning|nothing; reset|restart
        $fresh|change|switch the? $topic; $drop|$omit all|everything the? $filter?; [ clear ]
        something else|different; from scratch; clean slate; $drop the? filters
    """,
    "everywhere": """
        search|look|try .. everything|everywhere; [ in? everything|everywhere instead? ]
        in|across|search all the? documents|collections; whole|entire collection|library|database
    """,
    "within": "within $these|the previous|earlier?",
    "newest": """
        most|more? $newest; $newest .. oldest|<nth>|top; sort|order|by .. date
        reverse chronological; date <nth>? ]
    """,
    "oldest": "$oldest; $oldest .. newest|<nth>|top",
    "relevance": "by relevance; best|most relevant|match|matches $doc? <nth>?",
    "authorities": """
        most $best; $best $doc|$one|$law; the $best; everyone|everybody $best
        which|what one? should|do i read|start with? <nth>?
    """,
    "back": """
        back|backwards|undo|revert|rewind|oops|whoops|previous; [ not $these ]
        back one|a|<n> step|steps?; one|a|<n> step|steps back; previous one|step
        $drop|undo|$back .. <last>|previous step|$filter|one|thing|search|change|results|set|list?
        $drop|scratch|reverse $these
        $not .. meant|mean|wanted|right|helpful|useful; $not what|it
        my mistake|bad; messed|screwed up; $these|thats .. wrong|worse|useless|irrelevant
        none of $these $be; nothing useful|relevant; had|to before
    """,
    "widen": """
        widen|broaden|expand|loosen|relax|wider|broader|synonyms; zoom out; related terms
        less specific|strict|narrow; more general; too few|narrow|specific|little|strict
        $not .. enough|many|much; hardly|barely; so|very few; only|just <n>|a $doc|few|handful
        gave|found|got|almost me? nothing|none; all there is; $want more $doc?
    """,
    "narrow": """
        too many|much|broad; fewer; less $doc; narrow; more specific; thats|is a lot; overwhelming
    """,
    "hit": """
        $show? the? <nth>|<last> $one?; $show|$one me? the? number|no? <n>|one
        open|read $these one? ]; top $one; at|up|on $one|number|no? <n>
    """,
    "help": """
        help|instructions|commands|huh|dunno; im .. lost|confused|stuck; what now; no idea|clue
        what .. i|you do|say|ask|type; what .. supposed|meant to; how .. work|works|use|search
        $not understand|know|get|follow|sure; export|save|print|share|download $these
        can i export|save|print|share|download ]
    """,
    "more": """
        more|next <n>|lot|batch|page?; others; the rest; keep going; continue; what|anything else
    """,
    "decline": """
        [ no|n ]; nope|nah|nevermind; no thanks|thank|need|more|please|i|im; never mind
        not now|really|interested; leave|skip it|that; im good|fine
        [ none|neither|both of? $these? ]
    """,
    "accept": """
        [ y|ya|ok|okay|alright|please|definitely|absolutely|lets see? ]; go ahead|on|for it?
        why not; [ yes|yeah|yep|yup|yea|sure; do it|that|so; sounds good; of course; that works
        see|show|list me? $these $doc? please? ]
    """,
    "chat": """
        hi|hello|hey there? ]; good morning|afternoon|evening; bye|goodbye|cheers|ta; im done
        thanks|thank; thanks|thank .. help; great|cool|nice|perfect|awesome ]
        helps|helped|appreciate|appreciated; thats|that|thatll will|is? be? all|it|enough|helpful|do
        all set; been .. help
    """,
}

# What may stand before a subject.
_OPENINGS = {
    "new": """
        start|on? a? $fresh $topic|issue|matter|problem|note|one|but
        start|begin over|again|afresh|anew; change|changing|switch|switching the|of? $topic|gears
        unrelated|separately; next up|$topic
        switch|switching|move|moving|turn|turning on|along|over? to|onto; move|moving on
        something totally|completely|entirely? else|different; i changed my mind; never mind
        forget $these|everything|all that?; now i|im $want|looking|interested|researching|doing
        search everything|everywhere|all $doc? for
        one more thing|question
    """,
    "return": "go|take|get|switch|hop|jump|head? me? $back over? to; go back; resume|revisit",
    "exclude": """
        not|without|except|minus|$omit|nothing|neither for?; none $about|with|from|of
        $not $about|$treat
        leave|take|filter|cut|weed|throw|keep out; other than; apart|aside from; do without
        anything|everything|all but|except; $not really? $want|care|bother|like|interested in?
        $not want to? $show|include; dont $show|include me?
    """,
    "no": "no",
    "remove": "remove|drop|delete|forget|lose|scrap; get rid of; take off|away; never mind the",
    "what about": "what|how about; same thing|again? but? for|with|in",
    "instead": """
        instead|rather|try|prefer; i mean|meant; no wait|sorry|actually; make it|that
        change it|that to
    """,
    "also": "or|plus|include|including; put|bring|add back; as well as; and? also show|include",
    "choose": "choose|pick|select|gather|tick; go with; [ ill? take",
    "refine": """
        $mainly|also|either|keep|add|in|within|where; $narrow|cut .. down|to|by; [ $narrow
        focus|focusing|concentrate on; zero|zoom in; drill down|into; stick to|with
        of|among|within|from|in $these $doc? $treat?; ones|those; more interested
        any $about|with|from|where|that $treat?; $doc? when|with|involving|mentioning; what if
        how many $treat
        $doc? that|which $treat|also; $doc in which; does|do any? of? $these|they also? apply? to?
        the part|parts|bit|bits $about with|to?
    """,
    "actually": "actually; on second thought|thoughts",
    "now": "now|next; lets talk|think|try|do",
    "request": """
        find|show|list|explain|define; give|get|fetch|bring|tell|help me|us; pull|dig|look up
        search|look|looking|searching for|into|at; search|google $doc|$law; help with
        $want|like|love|trying|have to $learn|see|figure out|more?; find|figure out
        i|we|they|also would|$mainly? $want|like; $want some|a? $doc|$law|help
        i see|get|have|find|wonder; any ideas|idea|thoughts
        im|am interested|researching|studying|curious|confused; $not understand|know|get|follow
        $not sure; $not $want to; why not
        i have a question; you|anyone|anybody have|know; have you got; $be there
        how many; whats|what $be? the deal|story|latest
        what $be|happens|happened|counts|constitutes; whats
        what|which $whose? $doc|$law $be? there? $treat|$about|apply|applies|exist|govern|say
        the? $whose? $judge|$law ever? $said; what do|does it say; how .. $judge deal|rule
        the legal? test|standard|elements|criteria|conditions|$law for|of
        the? meaning|definition|holding|facts of
        is it legal|illegal|lawful|possible|allowed|constitutional|ok to|for
    """,
    "documents": """
        $whose? $whose? $doc
        $whose? $whose? case? $law $about|where|that|which|with|when|for|from|in
        $whose? supreme court $law; case law; $whose $law; $about; $doc citing
        relevant to; to do with
        $treat about|with
    """,
    "courtesy": """
        ok|okay|please|kindly|hi|hello|hey|so|sorry|thanks|wait|great|cool|then|maybe|yes|yeah|
            alright|anyway|nah|nope|well|perfect|awesome|nice|lets; thank you; quick question
        got it; i said; let me|us; can|could|would|will you
    """,
    # These two show the words before and inside them to be talk, if the line is speech.
    "lead-in": "$doc|$law|$study|$essay|$learn|$said up|due? $about",
    "course": """
        my|our|a|an .. $study|$essay is? due? $about; for my|our .. $study
        for my|our|a|an .. $essay
    """,
}

# What may stand after a subject.
_CLOSINGS = {
    "trailing": """
        please|thanks|though|maybe|actually|anyway|now|again|then|asap; thank you; or something
        case law; cases|documents|docs|stuff|results|caselaw; a little? bit|little more?; for me
        got|have|is you|there? anything|any; if any|possible; by any chance; mean|means
        by|before|for|due $day; today|tonight|tomorrow; next|this week; under|in eu|us law; in class
        $be mentioned|involved|discussed; regulated|governed|defined|works
        and i $not understand|know|get|follow
    """,
    "… instead": "instead",
    "… also": "too|also; as well",
    "… new": """
        everywhere; in|across all the? documents|collections; in the whole collection|library
    """,
    "… remove": "$not really? relevant|needed|useful|interest|matter; $be irrelevant",
    "ones": "ones|one|only|bit|part|filter; in|among|within|of these|those|them|there $doc?",
    "… refine": "specifically; in particular; $be what|the .. matter|matters|care|want|need",
}

_LIMITS = {
    "between": """
        between|from? <year> and|to|until|till|through <year>; in|from|between|during? <years>
    """,
    "since": """
        since <year>; from? <year> on|onwards|onward; from? <year> or|and later|after|newer
        from? <year> to|until now|today|present; starting in|from? <year>; in|on or after <year>
    """,
    "after": "from? after|post|postdating <year>; later|newer than <year>; more recent than <year>",
    "before": "from? before|pre|predating <year>; earlier|older than <year>; prior to <year>",
    "until": """
        until|till|through <year>; up to|until <year>; <year> or|and earlier|before|older
        in|on or before <year>
    """,
    "during": "in|from|during the? year? <year>; in|from|during? the? <decade>",
    "lately": "in|from|during|over|within? the? <last>|past <n>? year|years|decade",
    "decade": "<decade>|decade",
    "dated": "decided|adopted|published|issued|passed|dated|made|enacted",
    "written in": "written? in",
    "dissent": "dissents; dissenting opinion|opinions?; dissent ]",
    "concurrence": "concurrences; concurring opinion|opinions?; concurrence ]",
    "court": "majority opinion|opinions; majority only? ]",
    "… newest": """
        sort|sorted|ordered|with? by? the? most? $newest ones? <nth> ]
        sort|sorted|ordered? by date ]; sort|sorted|ordered by most? $newest ]
    """,
    "… oldest": "sort|sorted|ordered|with? by? the? $oldest ones? <nth> ]; chronologically ]",
    "newest …": "the? newest|latest; the? most recent",
    "oldest …": "the? oldest|earliest",
}

_JOINTS = {
    "and": "and|plus|that|who|which|with|where",
    "or": "or|nor",
    "not": "not",
    "negation": "$not",
    "but not": """
        but|and not|no|without|nothing; except|excluding for?; other than; apart from; but leave out
    """,
    "leave out": "and? leave|leaving|filter|weed out; exclude|omit",
    "instead of": "instead of; rather than; in place of",
    "swap": "replace|swap|change|substitute",
    "swap for": "with|for|to|by",
    "cases about": "cases|case|caselaw|precedents|legislation about|on|regarding|involving",
    "numbered": "the? $group|number|numbers|no? <n>; the? $group one; the? <nth>|<last> $group",
    "how to": "how do|can|would|should i|you; how to; is there a way",
    "this one": "one|this",
    "particle": "out|off|away|back; out of it|this|these|them; out of the results|list|search",
    # Whatever word fills such a frame is talk.
    "chatter": """
        [ ok|okay|so|now? lets _; [ ok|okay|so|now|please|kindly? _ me through|with|in|on|up|$about
        can|could|would you please? _ me; im|am so|really|totally|a? bit? _ about
    """,
}

CUES = _CONTROLS | _OPENINGS | _CLOSINGS | _LIMITS | _JOINTS

FUNCTION_WORDS = """
    a about against all also am an and any anybody anyone anything are as at be because been being
    between both but by can cant concerning could did didnt do does doesnt doing dont during for
    from get gets getting got had happen happened happens has have having he her hes him his how i
    id if im in into involving is it its ive just me might must my of on ones only onto or our
    please regarding shall she shes should so some somebody someone something such than that the
    their them then there theres these they theyre this those through to under upon us was we were
    what whats when where whether which while who whom whose why with wont would you your youre
    youve
"""
# They show that the researcher speaks of themselves or of the search.
PERSONAL = "i im ive id me my we us you please it that thats this these those them"
# Words of speech, which name no subject unless the documents join them to one: "like products".
SPOKEN = """
    actually again ah ahh along already amazing anymore anyway anyways appreciate appreciated arent
    around awesome awful barely basically basics bit boring brilliant bro browse btw bunch came
    cheers chuck concentrate confusing cool couple covering curious damn definitely dig digging
    discuss discusses discussing dude dunno eh else especially essentially ever everything exactly
    excellent explain explained explaining explains explore fantastic focus focused focusing forgot
    gave glance gonna gotta great guess guys haha handful handy hardly havent heaps heard hello
    helped helpful helps here hey hiya hm hmm hmmm honestly hoping huh ideal ideally ill interested
    interesting involve involves irrelevant isnt kinda kindly lets like liked likes literally loads
    lol looked looking looks lots lovely mainly maybe meant meh mention mentioned mentioning
    mentions mostly nah nevermind nice nicely oh ok okay oops ourselves overview overwhelming peek
    perfect perhaps possibly prefer preferably pretty primarily primer probably prof quickly quite
    really recap regulating relate relates revising rundown scroll scrolling seeing seem seemed
    seems seen showed showing shown shows simply skim slightly somewhat somewhere sorry sorta sounds
    specifically started stick stuck studying stuff suggest super supposed tad talked talking talks
    tbh thanks thats thing things think thinking tho throw told toss totally touches touching trying
    tryna ugh uh um umm useful useless wanna wanted wants wasnt weird weve whatever whichever whoa
    whoops wish wonder wondering worked worse wow yeah yep yikes yo zoom
"""
# Everyday words that may also name a subject. They are talk only in the company of speech.
CHATTER = """
    arrange asked aware better big check click close correct covered fast feel flip half hand hang
    hard high home included lecturer left level light line load long miss old play point pop
    professor q rank real report round run short simple small stay stop summary teacher ton tons
    total touch tutor
"""

SHORTHAND = {
    "w/": "with",
    "w/o": "without",
    "u": "you",
    "ur": "your",
    "r": "are",
    "abt": "about",
    "bout": "about",
    "nvm": "nevermind",
    "b4": "before",
    "btwn": "between",
    "gimme": "give",
    "lemme": "lets",
    "wat": "what",
    "wut": "what",
    "whys": "why",
    "idk": "dunno",
    "prev": "previous",
    "yrs": "years",
    "yr": "year",
    **dict.fromkeys(["pls", "plz"], "please"),
    **dict.fromkeys(["smth", "sth"], "something"),
    **dict.fromkeys(["thx", "ty", "tysm", "tnx"], "thanks"),
    **dict.fromkeys(["k", "kk"], "ok"),
}

# Everyday words, and what documents say for them.
LAY_WORDS = {
    "boss": "employer, supervisor",
    "job": "employment",
    "coworker workmate": "employee",
    "fired sacked": "dismissal, discharged, termination",
    "quit": "resigned, resignation",
    "paycheck paycheque": "wages, salary",
    "cop": "police",
    "jail": "prison, inmate",
    "busted": "arrested",
    "snitch": "informant",
    "lawyer": "counsel, attorney",
    "kid": "child, minor",
    "teen teenager": "juvenile, minor",
    "baby": "infant, child",
    "mom mum": "mother",
    "dad": "father",
    "grandma grandpa": "grandparent",
    "ex": "spouse, divorce",
    "gay": "homosexual, sexual orientation",
    "immigrant foreigner": "alien, noncitizen",
    "renter": "tenant",
    "kicked": "evicted, eviction, expelled",
    "hurt": "injured, injury",
    "beaten": "assault, excessive force",
    "sick": "illness, disease",
    "doctor": "physician",
    "crash": "accident, collision",
    "car": "vehicle, automobile",
    "plane": "aircraft",
    "phone": "telephone",
    "gun": "firearm, handgun",
    "weed": "marijuana, cannabis",
    "booze": "alcohol, liquor",
    "drunk": "intoxicated",
    "stole stolen": "theft, larceny",
    "scam scammed conned": "fraud",
    "lied": "misrepresentation, false statement",
    "fake": "counterfeit, forged",
    "bullied": "harassment",
    "racist": "racial discrimination",
    "sexist": "sex discrimination",
    "broke": "indigent, insolvent, breach",
    "ad advert": "advertising, advertisement",
    "trash rubbish garbage": "waste",
}

LANGUAGES = {"english": "en", "portuguese": "pt", "french": "fr", "spanish": "es", "german": "de"}

OFTEN_MISSPELT = """
    about anything directives documents everything information instead looking please regarding
    regulations something
"""

# Words that open an act as often as they open a legal phrase: "just compensation", "new trial".
TWO_FACED = """
    add back change clear drop find just keep like limit list move narrow no only open resume return
    search select show switch take try without
"""
