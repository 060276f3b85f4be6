"""How agents say that they cannot help, pass a request on, or are waiting."""

from agent_warehouse.evaluators.signals.phrases import any_of, either, phrases, spelled

_WE = "(i|we)"
_WE_WILL = "((i|we)('ll| will|'ve| have|'m| am|'re| are)?|let me)"
_OTHERS = either("""
    team | department | specialists? | colleagues? | supervisor | manager | human | agent
    representative | engineers? | technicians? | level | tier | support | someone
""")

UNABLE = phrases(f"""
    {_WE} (\\w+ly |still |just )?(can't|cannot|can not|couldn't|could not|won't be able)
    ({_WE}('m|'re| am| are| was| were)|am) (\\w+ly |still )?(unable|not able|not allowed)
    {_WE} (was|were|are)n't able | {_WE} (do not|don't) (know|understand) | i'm not sure (how|what)
    {_WE} (do not|don't) have (access|the ability|a way|any way|that|this|enough|(any )?information)
    {_WE} (didn't|did not) (quite )?(understand|get that|catch) | {_WE} have no (way|access)
    nothing (more |else )?{_WE} can do | (not|isn't) something {_WE} can | something went wrong
    (outside|beyond) (of )?(my|our) | try (again )?later
    (no|(do not|don't) have an?( \\w+)?) (eta|estimated?|time ?frame|time ?line)
    (error|problem) (has )?occurred | {_WE} (ran into|encountered) an? (error|problem|issue)
""")
# This answers a question, but turns down a request.
IMPOSSIBLE = phrases(f"""
    (not|isn't|won't be|no longer) possible | no way (to|for us)
    {_WE} (do not|don't) (support|offer)
    (can't|cannot|can not|couldn't|could not) be (\\w+ed|done|found)
    (sorry|unfortunately|afraid|feature|option) ... (not|no longer) (available|supported|eligible)
    i'm afraid (not|no|we|that|there) | out of stock | sold out | discontinued
    no other (way|option)
    (is|are)n't (available|supported|eligible) | {_WE} have nothing
""")
CANNOT = any_of(UNABLE, IMPOSSIBLE)
NOT_A_REFUSAL = phrases("""
    (if|in case|when|unless|once) [^.,;!?\\n]* | (can't|cannot) (wait|thank|stress|guarantee)
    (can't|cannot|don't) (\\S+ ){1,10}(but|however) (here|in general|generally|typically|based on)
""")

CITES_A_RULE = phrases("""
    polic(y|ies) | ineligible | not (eligible|allowed|permitted) | non ?refundable | guidelines
    (not|doesn't|don't) (qualify|allow|meet|cover) | (can|may) only | our (rules|terms)
    (can't|cannot|can not) be \\w+ed
""")

_PASS = "(forward|pass|hand|refer|rais|report|transfer|relay|sen[dt])\\w*"
_FOLLOW_UP = either("""
    contact you | get back to you | reach out | be in touch | follow up | look into | investigate
    get in touch | (reply|respond) to you
""")
HANDS_OFF = phrases(f"""
    {_WE_WILL} ... (transfer|connect)\\w* (you|(this|the|your) (chat|call|conversation))
    {_WE_WILL} ... escalat\\w+
    (been|being|be) (escalated|(transferred|forwarded) to ... {_OTHERS})
    (transferring|connecting) you | escalating (this|your) | (put|putting) you through
    {_PASS} (you|this|it|your|the) ... (to|with) ... {_OTHERS}
    ({_OTHERS}|they) (will|should) ... {_FOLLOW_UP} | {_WE}('ll| will) ... get back to you
    {_OTHERS} (is|are) (\\w+ )?(aware|working on|looking into|investigating)
    {_WE}('ll| will) (\\w+ )?(let you know|update you|keep you (posted|updated)|follow up with)
    {_WE}('ll| will) have ... (call|contact) you
    {_WE}('ve| have) (e ?mailed|contacted|asked) (the|our)
    (your|this) (feedback|suggestion) (to|with) | (as soon as|once|when) {_WE} hear back
    we('re| are) (\\w+ )?(working on (it|this|a fix)|looking into (it|this)|investigating)
    (need|have) to (investigate|look into) | (under|being) (review|investigat)\\w*
    {_WE}('ll| will) (verify|investigate|urge) | wait for (our|their|the) (call|reply|response)
    (opened|raised|created|logged|submitted) an? (\\w+ )?(ticket|case)
    you('ll| will) (hear (back|from)|be contacted|(get|receive) an? (reply|response|answer|update))
""")
_GET_IN_TOUCH = "(contact|call|reach(ing)? out to|speak (to|with)|get in touch with|e ?mail)(ing)?"
SENDS_ELSEWHERE = phrases(f"""
    you('ll| will| would)? (need|have) to {_GET_IN_TOUCH} | give us a call
    (please|kindly|recommend|suggest|advise) ... {_GET_IN_TOUCH} (the|y?our|customer|them|support)
    (send|shoot) us a (dm|direct message|private message) | dm us
    (take|taking|bring|bringing|send|go) ... to (an?|the|our|your) (\\w+ )?(service|repair) \\w+
""")
# An offer or a fall-back is no hand-off.
_OFFER = phrases("if | in case | should you | would you like | do you want | shall i | for any")
ONLY_OFFERED = rf"[^.!?\n]*{_OFFER}[^.!?\n]*"

PERSON_IS_GONE = phrases("""
    are you still (there|with (me|us)|here|connected|online) | are we still connected
    (haven't|didn't|not) (heard|hear|received?|had) ... (from you|back|response|reply)
    (due to|because of|for) (the |your )?(inactivity|(no|lack of( a)?) (response|reply))
    (been|is|was) no (response|reply|answer) | you('re| are| may be| have been) (away|disconnected)
    you('re| are) no longer (there|with|connected|available) | (lost|can't reach) you
    (seems?|looks like) you ... (stepped away|left|busy|not there)
""")

ASKS_FOR_DETAILS = any_of(
    phrases("""
        (please|kindly|(can|could|would) you) (\\w+ )?(provide|confirm|clarify|specify|rephrase)
        (can|could|would) you (please )?(tell|give|send|share|describe|verify|let me know)
        please (tell|give|send|share) (me|us|your) | (may|can|could) i (please )?(have|get|ask for)
        i('ll| will)? need (your|you to|a few|some more) | (once|when) you have (the|your|it|that)
    """),
    spelled(
        r"\b(what('s| is) (your|the) ... (number|id|name|address|e ?mail)|you mean)\b[^.!?]*\?"
    ),
    spelled(r"\b(which|what) [^.!?]*\b(are you (using|on|seeing)|do you (have|use|get|see))\?"),
    phrases("(please|kindly) (leave|send) (us )?your"),
)
ASKS_TO_WAIT = any_of(
    phrases("(one|a) (moment|minute|second) please | please hold | bear with me"),
    spelled(r"\b((one|just a|wait a) (moment|minute|sec)|let me (check|look|see))[^.!?:]*\W*$"),
)
HANDLES_A_CASE = any_of(ASKS_FOR_DETAILS, ASKS_TO_WAIT, phrases("sorry | apolog\\w+"))
LEAVES_WAITING = any_of(ASKS_FOR_DETAILS, ASKS_TO_WAIT, SENDS_ELSEWHERE)
ANY_SETBACK = any_of(CANNOT, PERSON_IS_GONE, LEAVES_WAITING)

LETS_DOWN = any_of(
    CANNOT,
    phrases("""
        unfortunately | i'm afraid
        (sorry|apolog\\w+) (for|about) (the|any) (inconvenience|delay|wait)
        i (do )?apologi[sz]e | i understand but | please understand | (your|be) patien(ce|t)
    """),
)
SOOTHES = phrases("""
    your (frustration|disappointment|dissatisfaction|annoyance) | (how|must be|can be) frustrating
    (sorry|apologi[sz]e|apologies) for (the|any|my) (confusion|misunderstanding|mistake|mix up)
    sorry (that )?you feel | (didn't|did not) (quite )?(understand|get|catch) (that|your|what)
""")

BLOCKED_FINISHES = ("content_filter", "content_filtered", "safety", "guardrail_intervened")

# Tool names, in snake, kebab or camel case.
_TO = "(?-i:[_-](?:to|for)[_-]|(?:To|For)[A-Z])"
_CASE = either("""
    issue | case | ticket | conversation | chat | call | complaint | dispute | request | incident
    problem | query | customer | user | session | tier | level
""")
_TO_A_PERSON = either(f"""
    escalat(?:e|ion)(?:.*{_CASE})? | escalat.*{_TO}.*
    (?:escalat|hand.?(?:off|over)).*(?:human|support|live|person).*
    (?:transfer|connect|route|forward)(?:.?{_CASE})?.?to.?(?:human|live|support).*
    (?:transfer|connect|route|forward|request|contact).*(?:human.*|live.?agent.*|support)
""")
# Only these may follow: request_support_refund and escalate_privileges hand nothing off.
_HELPERS = either("""
    agents? | team | staff | rep(?:resentative)? | specialist | manager | supervisor | handler
    help | assistance | review | queue | hand.?(?:off|over) | ticket | tool | v?[0-9]
""")
HAND_OFF_TOOL = f"(?i:{_TO_A_PERSON}(?:.?{_HELPERS})*$)"
_CHANGE = either("""
    add | apply | approve | assign | book | buy | cancel | change | charge | close | create | delete
    deploy | edit | exchange | insert | issue | make | merge | modify | move | pay | place | post
    purchase | refund | register | remove | replace | reschedule | reserve | reset | return | save
    schedule | send | set | submit | transfer | update | upgrade | upload | write
""")
_LOOK = "(?:get|list|find|search|look_?up|fetch|read|check|query|view|show|calculate)"
CHANGING_TOOL = f"(?:^|[^a-zA-Z])(?i:{_CHANGE})(?:$|[^a-z])"
LOOK_UP_TOOL = f"(?:^|[^a-zA-Z])(?i:{_LOOK})(?:$|[^a-z])"
