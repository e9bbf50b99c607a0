"""Words whose period ends no sentence. Initials and dotted abbreviations need no entry."""

IN_ANY_CASE = frozenset(
    """
    vs no nos inc corp co ltd llc plc art arts sec secs para paras pp ch cf viz al seq
    subd subsec vol approx etc ibid op cit ed eds mr mrs ms messrs dr prof jr sr st
    nn nr rel nom cl pt pg pgs
    ns proc ac cfr fls pag pags dra sra exmo exma lda mmo dl esc parag claus
    """.split()  # noqa: SIM905
)

# Many of these are ordinary words when they have no capital.
WHEN_CAPITALISED = frozenset(
    """
    ct supp app cir dist div rptr stat stats ann rev reg regs fed civ crim cr evid proc const amdt
    amend pub rep cong sess doc rec res exec gen comp cum tit rul tr arg pet cert resp
    dept dep't gov't ass'n assn bros cos mfg ry ins univ bd comm'n comm'r int'l nat'l atty att'y
    hon gov sen col lt capt sgt mt ave blvd ex exh fig sched ord misc sup super bankr so sw
    ala ariz ark cal colo conn del fla ga haw ill ind kan ky la md mass mich minn miss mo mont
    neb nev okla ore pa tenn tex vt va wash wis wyo cod dec
    harv colum chi calif nw am eng nat juris leg conf bull prac serv cas pty mut cent jud ser transp
    sci mfrs sol constr educ pol commw tel av
    jan feb mar apr jun jul aug sep sept oct nov
    """.split()  # noqa: SIM905
)
