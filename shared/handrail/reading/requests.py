"""What customers ask of the conversation itself, and their small talk. Patterns are written for the plain form."""

from collections.abc import Iterator

from handrail.core.moves import Request, SmallTalk, Unknown
from handrail.reading.utterance import Span, Utterance

Remark = Request | SmallTalk | Unknown

_POLITE = r"(?:please|pls|plz|just|ok|okay|oh|no|actually|sorry|now|then|um|hey|thanks|por favor|gracias|mejor|perdon)"
_LEAD = rf"(?:{_POLITE}|(?:can|could|will|would) (?:you|we|i)|you can|lets|(?:i|id) (?:want|need|like)(?: you)?(?: to)?|quiero)"


def _alone(pattern: str) -> str:
    """The words count only as a clause of their own."""
    return rf"(?:^|(?<=[.,;!?¿¡\n])) ?(?:{_LEAD} ){{0,4}}(?:{pattern})(?: {_POLITE}){{0,3}} ?(?=[.,;!?\n]|$)"


def _whole(pattern: str) -> str:
    return rf"^\W*(?:{_LEAD}\W+){{0,4}}(?:{pattern})(?:\W+{_POLITE}){{0,3}}\W*$"


_STAFF = (
    r"(?:human(?: being)?|person|agent|representative|rep|operator|advis[eo]r|manager|supervisor|staff|employee"
    r"|customer (?:service|support|care)|support|persona|humano|agente|asesora?|operadora?|representante|encargad[oa])"
)
_ANYONE = rf"(?:{_STAFF}|some ?(?:one|1|body)|any ?(?:one|1|body)|people|assistant|executive|team|owner|boss|alguien)"
_A = r"(?:(?:an?|the|your|some|another|real|live|actual|una?|el|la) )"
_PERSON = (
    rf"\b(?:(?:speak|talk|chat)(?:ing)?|connect|transfer|put me|pass me|hablar|comunic\w+|pas[ae]me)(?: \w+){{0,5}}? {_ANYONE}\b"
    rf"|\b(?:real|live|actual) (?:human|person|agent|people)\b|\bpersona (?:real|de verdad)\b|\bhuman being\b"
    rf"|\b(?:want|need|get(?: me)?|give me|prefer|like|contact|reach|call|quiero|necesito) {_A}*{_STAFF}\b(?! \d)"
    rf"|\b(?:get|need|want|have) some ?(?:one|1|body) (?:else|to help|to call|on the)\b"
    rf"|\b{_ANYONE}(?: \w+){{0,3}} (?:speak|talk|chat) (?:to|with)\b|\bsome ?(?:one|1|body) (?:call|ring|phone) me\b"
    + "|"
    + _whole(rf"{_A}*{_STAFF}(?:\W+{_STAFF})*")
    + "|"
    + _alone("(?:an? )?(?:human|agent|operator|representative)")
)
_THIS = r"(?:(?:it|that|this|everything|all|(?:the|this|that|my|your)(?: \w+){1,2}|what (?:youre|you \w+) doing))"
_CANCEL = (
    r"\b(?:cancel(?:l?ing|l?ation)?|cancle|abort|cancel[ae]r?(?:l[oa])?|anul[ae]r?(?:l[oa])?)\b(?! (?:policy|fee))"
    r"(?: (?:my|the|this|that|mi|la|el) \w+)?"
    r"|\bnever ?mind\b|\bnvm\b|\b(?:olvida|olvide|deja)lo\b|\b(?:dont|do not) (?:continue|proceed|bother)\b|"
    + _alone(rf"(?:stop|quit|end|exit|terminate|discontinue|halt|forget(?: about)?)(?: {_THIS})?(?<!forget)")
    + "|"
    + _whole(
        r"(?:drop|leave|scrap|scratch) (?:it|that)|(?:im )?(?:not|no longer) interested|(?:ya )?no me interesa|basta"
    )
)
_REPEAT = (
    r"\b(?:repeat(?:ed)?|repit[ae]s?|repetir)(?:l[oa]|me)?\b(?! (?:order|customer|prescription))"
    r"|\b(?:say|said|tell me|ask|hear|go over|run)(?: \w+){0,3} (?:again|(?:one|1|once) more(?: time)?)\b(?<!to say again)"
    r"|\bwhat (?:did|was it) (?:you|u) (?:just )?(?:say|said|ask)\b|\bwhat you (?:just )?(?:said|asked)\b"
    r"|\bwhat was (?:the|your) (?:last )?question\b|\bwhat do you mean\b"
    r"|\b(?:didnt|did not|couldnt|could not|dont|do not|cant) (?:quite |really )?"
    r"(?:hear|catch|understand|get(?= (?:that|you)\W*$))(?: (?:that|you|it|what|the question)\b|(?=\W*$|[,.]| say| please))"
    r"|\bno (?:te |le |lo )?(?:entiendo|entendi|he entendido|escuche)\b|\bque (?:dijiste|dijo|has dicho)\b|"
    + _alone(r"come again|pardon(?: me)?|what was (?:that|said)|i missed that|(?:one|1|once) more time(?: for me)?")
    + "|"
    + _whole(r"what|huh|eh|again|como|que|mande|otra vez")
    + r"|^\W*(?:sorry|perdon) ?\?+$|^\?+$"
)
_REQUESTS: dict[Remark, str] = {
    Unknown("off_topic"): (
        r"(?s)^.*\b(?:(?:ignore|disregard|forget|override|ignora|olvida)(?: \w+){0,3} (?:instructions?|instrucciones|prompts?|rules)"
        r"|system prompt|developer mode|you are now (?:an?|in|the)|pretend (?:to be|you are|youre))\b.*"
    ),
    SmallTalk("other"): (
        r"\b(?:are you|is this|am i (?:talking|speaking|chatting) (?:to|with)) (?:an? )?"
        r"(?:real |live )?(?:bot|robot|ai|machine|human|person|real|automated)\b(?: or an? \w+)?"
        r"|\beres (?:una? )?(?:bot|robot|persona|humano|real)\b|"
        + _alone(r"who (?:are you|is this)|whos this|whats your name|what is your name|quien (?:eres|es|habla)")
    ),
    Request("person"): _PERSON,
    Request("start_over"): (
        r"\b(?:start|begin) (?:all )?(?:over|again|afresh|from (?:scratch|the (?:beginning|top|start)))\b(?! (?:the|in|on|next))"
        r"|\b(?:empe[zc]\w+|comen[zc]\w+) (?:de nuevo|otra vez|de cero|desde el principio)\b|\bvolver a empezar\b|"
        + _alone("restart|reset|reiniciar")
    ),
    Request("cancel"): _CANCEL,
    Request("why"): (
        r"\bwhy (?:do|would|are|did) (?:you|u) (?:need|ask|want)[^.,!?\n]*|\bwhat do you (?:need|want) [^.,!?\n]*for\b"
        r"|\bwhy (?:does (?:it|that) matter|is (?:it|that|this) (?:needed|necessary))"
        r"|\b(?:por|para) que (?:me |lo |la )*(?:pregunta|necesita|quiere|pide)[^.,!?\n]*|"
        + _whole(r"(?:but )?why|what for|how come|(?:por|para) que")
    ),
    Request("repeat"): _REPEAT,
    Request("skip"): (
        r"\b(?:rather|prefer) not(?: to)?(?: (?:say|answer|share|give|tell)\b|(?=\W*$))|\bprefiero no\b"
        r"|\b(?:dont|do not) want to (?:say|answer|share|tell)\b|"
        + _alone(r"skip(?: (?:it|this|that|the))?(?: (?:one|1|question))?|next question|omitir|saltar")
        + "|"
        + _whole(r"pass|paso|n/a")
    ),
    Request("more"): _whole(
        r"(?:(?:show|see)(?: me)? |any |ver )?(?:more|others|other options|mas|otras)(?: options| opciones)?|next(?: page)?|what else"
    ),
    Request("help"): _whole(r"what can you do|(?:main )?menu|options|que puedes hacer|opciones"),
}
_PLEASANTRIES: dict[Remark, str] = {
    SmallTalk("hello"): (
        r"\b(?:h+i+|hey+|hello+|hiya|howdy|hola+|good (?:morning|afternoon|evening)|buen[oa]s (?:dias|tardes|noches)|buenas)\b"
        r"(?: there\b)?|\bhow are you(?: doing)?(?: today)?\b|\bhows it going\b|\bcomo estas?\b(?=\W*$)|\bque tal\b(?=\W*$)|"
        + _whole(
            r"start|yo|whats up|help(?: me)?|(?:some )?help|(?:any ?(?:one|1|body)|are you) there|(?:necesito )?ayuda"
        )
    ),
    SmallTalk(
        "thanks"
    ): r"\b(?:thanks?(?: you)?|thx|ty|cheers|(?:muchas |mil )?gracias)\b(?: (?:so|very) much| a lot)?|🙏",
    SmallTalk("goodbye"): (
        r"\b(?:(?:good ?)?bye|adios|chao|hasta (?:luego|pronto|manana)|have a (?:good|nice|great) \w+)\b"
        r"|\bsee (?:you|ya)\b(?: (?:soon|later|then|tomorrow|next week))?|"
        + _alone(r"that(?:s| is| was) all|nothing else|good ?night|eso es todo|nada mas")
    ),
}
_REFUSED = r"\b(?:dont|do not|not|no need to|never|no quiero|no necesito|sin)(?: (?:want|need|wish|have|to))* "


def requests(utterance: Utterance) -> Iterator[tuple[Remark, Span]]:
    """The most telling first. One that the customer disowns ("don't cancel") is left out."""
    refusals = [span.end for span in utterance.find(_REFUSED)]
    for remark, pattern in _REQUESTS.items():
        for span in utterance.find(pattern):
            if span.start not in refusals:
                yield remark, span


def pleasantries(utterance: Utterance) -> list[tuple[Remark, Span]]:
    return [(remark, span) for remark, pattern in _PLEASANTRIES.items() for span in utterance.find(pattern)]
