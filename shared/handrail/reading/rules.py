"""Reads a message by rules alone. Each stage claims the words that it understands, and leaves the rest to the next."""

from dataclasses import dataclass

from handrail.core.events import Attachment
from handrail.core.moves import Answer, Clarify, Code, Confirm, Inquire, Move, Request, SmallTalk, Start, Unknown
from handrail.flow.values import as_text
from handrail.reading import parsers, picks, questions
from handrail.reading.fields import CORRECTING, REPLACING, read_fields
from handrail.reading.intents import Intent, best_flows, find_intents
from handrail.reading.parsers.found import CERTAIN
from handrail.reading.parsers.words import compiled, fold
from handrail.reading.phrases import occurrences, terms
from handrail.reading.references import find_reference
from handrail.reading.requests import pleasantries, requests
from handrail.reading.scene import Scene, Slot
from handrail.reading.utterance import Span, Utterance
from handrail.reading.values import read_value

_ADDING = r"\b(?:also|too|as well|another|tambien|ademas)\b"
_RESERVATION = r"\b(?:but|except|unless|if|only|instead|wait|hold on|first|pero|excepto|solo|espera)\b"
_CODE = r"(?<![\w@.])\d(?:[ -]?\d){3,9}(?![\w@])"
_LONGEST_OPTION = 4


@dataclass(frozen=True)
class Parsed:
    moves: tuple[Move, ...]
    complete: bool
    """Nothing is left that a model could add to."""


def read_by_rules(scene: Scene, utterance: Utterance, attachments: tuple[Attachment, ...] = ()) -> Parsed:
    return _Reader(scene, utterance, attachments).read()


class _Reader:
    def __init__(self, scene: Scene, utterance: Utterance, attachments: tuple[Attachment, ...]) -> None:
        self.scene, self.utterance, self.attachments = scene, utterance, attachments
        self.moves: list[Move] = []
        self.intents: list[Intent] = find_intents(scene, utterance)
        self.flows: tuple[str, ...] = ()
        self.slots: list[Slot] = []

    def read(self) -> Parsed:
        self._requests()
        if Unknown("off_topic") in self.moves:
            return Parsed((Unknown("off_topic"),), complete=True)
        small_talk = self._pleasantries()
        open_questions = self._known_questions()
        self._starts()
        if free_text := self._free_text():
            return Parsed((free_text,), complete=True)
        self._values()
        self._attachment()
        self._reference()
        self._reply_to_choices()
        self._unknown_questions(open_questions)
        moves = [*self._start_moves(), *self.moves] or self._last_resort(small_talk)
        return Parsed(tuple(dict.fromkeys(moves)), self._is_complete(moves))

    def _requests(self) -> None:
        for remark, span in requests(self.utterance):
            if self._is_an_answer(span) or (remark == Request("cancel") and self._cancels_by_a_flow(span)):
                continue
            if remark == Request("person"):
                self.intents = []
            elif remark == Request("cancel"):
                self.intents = [intent for intent in self.intents if intent.words[0].start >= span.end]
            self.intents = [intent for intent in self.intents if not intent.overlaps(span)]
            self.moves.append(remark)
            self.utterance.claim(*span)

    def _is_an_answer(self, span: Span) -> bool:
        """Whether the words pick an option, or echo the question as "yes, cancel it" may."""
        question, text = self.scene.question, self.utterance.text
        if not question:
            return False
        if question.kind == "confirm":
            return any(any(occurrences(term.word, terms(question.text))) for term in terms(text[slice(*span)])[:1])
        picked = picks.loose_pick(self.scene, text) if self.scene.open_slot else None
        return picked is not None and picked.start <= span.start and span.end <= picked.end and picked.value != "no"

    def _cancels_by_a_flow(self, span: Span) -> bool:
        """Whether "cancel my visit" is the business of a flow, and not a wish to drop the one in hand."""
        verb = Span(span.start, span.start + len(self.utterance.text[slice(*span)].split()[0]))
        own = [intent for intent in self.intents if intent.overlaps(verb) and not self.scene.is_in_hand(intent.flow)]
        return any(not self.scene.in_hand or (len(intent.words) > 1 and self._is_spelt_out(intent)) for intent in own)

    def _is_spelt_out(self, intent: Intent) -> bool:
        return all(fold(self.utterance.text[slice(*word)]) != "it" for word in intent.words)

    def _pleasantries(self) -> list[Move]:
        found = [(remark, span) for remark, span in pleasantries(self.utterance) if not self._is_an_answer(span)]
        for _, span in found:
            self.utterance.claim(*span)
        return [remark for remark, _ in found[-1:]]

    def _known_questions(self) -> list[Span]:
        """Takes the questions that are plainly about the business, and returns the others."""
        asked = list(questions.find_questions(self.utterance))
        topics = [span for span in self.utterance.sentences() if self._is_a_topic(span)] if not asked else []
        others = []
        for span in asked or topics:
            text = self.utterance.rest[slice(*span)]
            entry = questions.match_entry(self.scene.bot.faq, text, self.scene.language)
            if (entry or questions.is_about_the_business(text)) and not self._is_for_a_flow(span, known=bool(entry)):
                self.moves.append(Inquire(entry.id if entry else None))
                self.intents = [intent for intent in self.intents if not intent.overlaps(span)]
                self.utterance.claim(*span)
            elif asked:
                others.append(span)
        return others

    def _is_a_topic(self, span: Span) -> bool:
        """Whether a few words with no question mark, such as "returns policy", could only be an FAQ's subject."""
        text, scene = self.utterance.rest[slice(*span)], self.scene
        if len(questions.topic_words(text)) > 3 or (scene.open_slot and {"text", "name"} & {*scene.open_slot.ask.type}):
            return False
        return not any(read_value(slot.ask, slot.choices, text, scene.context()) for slot in scene.listening())

    def _is_for_a_flow(self, span: Span, *, known: bool) -> bool:
        """Whether it names an entity, or a flow's examples account for all of it."""
        text, scene = self.utterance.rest[slice(*span)], self.scene
        if any(read_value(slot.ask, slot.choices, text, scene.context()) for slot in scene.entities):
            return True
        words = [word for intent in self.intents if not scene.is_in_hand(intent.flow) for word in intent.words]
        unexplained = [word for word in self.utterance.leftover(*words) if span.overlaps(word.start, word.end)]
        is_explained = any(span.overlaps(*word) for word in words) and not unexplained
        return is_explained and not (known and questions.is_about_the_business(text))

    def _starts(self) -> None:
        scene, utterance = self.scene, self.utterance
        utterance.explain(word for intent in self.intents for word in intent.words)
        picked = picks.loose_pick(scene, utterance.rest) if scene.open_slot and scene.open_slot.choices else None
        if picked:
            span = Span(picked.start, picked.end)
            self.intents = [each for each in self.intents if not all(span.overlaps(*word) for word in each.words)]
        self.flows = best_flows(self.intents)
        if not self.flows and any(intent.refused and scene.is_in_hand(intent.flow) for intent in self.intents):
            self.moves += [] if scene.question and scene.question.kind == "confirm" else [Request("cancel")]
        if len(self.flows) == 1 and self._is_no_new_start(self.flows[0]):
            self.flows = ()
        self.slots = scene.listening(self.flows, correcting=utterance.says(CORRECTING))

    def _is_no_new_start(self, flow: str) -> bool:
        """Whether the flow is named only to correct its last run, or in passing once that is over."""
        last = next((run for run in reversed(self.scene.state.runs) if run.flow == flow), None)
        if not last or self.scene.in_hand or self.utterance.says(_ADDING):
            return False
        if flow == self.scene.bot.settings.start and last.outcome == "completed":
            return self.utterance.says(CORRECTING) or (
                not self.utterance.says(r"\b(?:want|like|need|can|quiero)\b") and len(terms(self.utterance.text)) > 3
            )
        is_unsealed = last.status == "waiting" or last.outcome == "completed"
        return (
            is_unsealed
            and last is self.scene.state.runs[-1]
            and self.utterance.says(r"\b(?:instead|i meant|en (?:vez|lugar))\b")
            and any(record.arguments for record in last.done.values())
        )

    @property
    def _digresses(self) -> bool:
        return any(not self.scene.is_in_hand(flow) for flow in self.flows)

    def _free_text(self) -> Answer | None:
        slot, text = self.scene.open_slot, self.utterance.text.strip()
        if not slot or "text" not in slot.ask.type or not compiled(r"\w").search(text):
            return None
        is_request = (self.moves or self._digresses) and len(self.utterance.leftover()) <= 1
        if is_request or Request("person") in self.moves or not compiled(r"\w").search(self.utterance.rest):
            return None
        if self.utterance.says(REPLACING) and self.utterance.says(r"^\W*(?:actually|sorry|wait|no|perdon|mejor)\b"):
            if read_fields(self.scene, Utterance(text), self.slots, answering=False):
                return None
        if read_value(slot.ask, slot.choices, text, self.scene.context(asked=True)):
            return None
        return Answer(slot.flow, slot.ask.ask, text, text)

    def _values(self) -> None:
        scene, utterance = self.scene, self.utterance
        code = compiled(_CODE).search(fold(utterance.rest))
        if code and scene.state.asked and scene.state.asked.kind == "code" and not self.flows:
            self.moves.append(Code(compiled(r"\D").sub("", code[0])))
            utterance.claim(*code.span())
            utterance.explain(utterance.find(r"\bcod(?:e|igo)\b"))
        if len(self.flows) > 1:
            self._values_for_each(self.flows)
            return
        is_request = any(isinstance(move, Request) for move in self.moves)
        self.moves += read_fields(scene, utterance, self.slots, answering=not self._digresses and not is_request)
        if not self.moves and not self.flows and not scene.in_hand:
            named = (
                slot for slot in scene.entities if read_value(slot.ask, slot.choices, utterance.rest, scene.context())
            )
            self.flows = tuple(dict.fromkeys(slot.flow for slot in named if slot.flow in scene.startable))
            self._values_for_each(self.flows)

    def _values_for_each(self, flows: tuple[str, ...]) -> None:
        """The flows are rivals, so each may have the same words."""
        rest = self.utterance.rest
        for flow in flows:
            self.utterance.rest = rest
            self.moves += read_fields(self.scene, self.utterance, self.scene.listening([flow]), answering=False)

    def _attachment(self) -> None:
        slots = [self.scene.open_slot, *(slot for slot in self.slots if not slot.is_settled)]
        slot = next((slot for slot in slots if slot and "attachment" in slot.ask.type), None)
        if slot and self.attachments:
            self.moves.append(Answer(slot.flow, slot.ask.ask, self.attachments[0].location))

    def _reference(self) -> None:
        scene = self.scene
        answered = {move.field for move in self.moves if isinstance(move, Answer)}
        listening = [slot for slot in self.slots if slot.ask.entity]
        if any(slot.ask.ask in answered for slot in listening):
            return
        for slot in listening or ([] if self.flows or scene.in_hand else scene.entities):
            reference = find_reference(scene, self.utterance, slot)
            if not reference:
                continue
            is_asked = scene.open_slot is not None and scene.open_slot.ask.entity == slot.ask.entity
            if reference.move.which == "it":
                is_meant = slot.ask.entity in scene.state.focus and (
                    self._digresses or (is_asked and not self.utterance.leftover(reference.span))
                )
            else:
                has_options = scene.open_slot is not None and scene.open_slot.ask.has_options
                is_meant = reference.names_entity or self._digresses or is_asked or not has_options
            if is_meant:
                self.moves.append(reference.move)
                self.utterance.claim(*reference.span)
                return

    def _reply_to_choices(self) -> None:
        """A confirmation or a menu. Whatever else the message changes or asks for comes before a yes or a no."""
        scene, utterance = self.scene, self.utterance
        if not scene.question or scene.question.kind not in ("confirm", "menu"):
            return
        found = picks.loose_pick(scene, utterance.rest)
        move = found and picks.move_for_pick(scene, found, utterance.text)
        if not found or not move:
            return
        if not isinstance(move, Confirm):
            if self.flows or self.moves or utterance.leftover((found.start, found.end)):
                return
        elif not self._stands(move, Span(found.start, found.end), found.confidence):
            return
        self.moves.append(move)
        self.flows = tuple(flow for flow in self.flows if not scene.is_in_hand(flow))
        utterance.claim(found.start, found.end)

    def _stands(self, confirm: Confirm, span: Span, confidence: float) -> bool:
        scene, utterance = self.scene, self.utterance
        if any(self._unsettles(move) for move in self.moves):
            return False
        if not confirm.yes:
            return not (utterance.says(REPLACING) and utterance.leftover(span))
        has_more = self._digresses or any(isinstance(move, Inquire) for move in self.moves)
        is_doubtful = utterance.says(_RESERVATION) or utterance.text[span.start : span.end + 1].endswith("?")
        return scene.question is not None and not is_doubtful and (confidence == CERTAIN or not has_more)

    def _unsettles(self, move: Move) -> bool:
        if not isinstance(move, Answer):
            return not isinstance(move, Inquire | SmallTalk) and not (move.kind == "refer" and self._digresses)
        run = next((run for run in self.scene.in_hand if run.flow == move.flow), None)
        fact = run.facts.get(move.field) if run else None
        return run is not None and (fact is None or as_text(fact.value) != as_text(move.value))

    def _unknown_questions(self, spans: list[Span]) -> None:
        is_read = any(not isinstance(move, Inquire) for move in self.moves) or self._starts_anew
        if not is_read and any(
            span.overlaps(word.start, word.end) for span in spans for word in self.utterance.leftover()
        ):
            self.moves.append(Inquire(None))

    @property
    def _starts_anew(self) -> bool:
        return any(flow != self.scene.bot.settings.start and not self.scene.is_in_hand(flow) for flow in self.flows)

    def _start_moves(self) -> list[Move]:
        if len(self.flows) > 1:
            return [Clarify(self.flows)]
        return [Start(flow) for flow in self.flows]

    def _last_resort(self, small_talk: list[Move]) -> list[Move]:
        scene, utterance = self.scene, self.utterance
        said = parsers.parse_yes_no(utterance.rest, scene.context(asked=True))
        if said and not utterance.leftover((said.start, said.end)):
            utterance.claim(said.start, said.end)
            if not said.value and scene.open_slot and scene.open_slot.ask.optional:
                return [Request("skip")]
            if not scene.in_hand or scene.early:
                return (
                    [SmallTalk("goodbye")]
                    if not said.value and not scene.in_hand
                    else small_talk or [SmallTalk("okay")]
                )
        if small_talk and (not utterance.leftover() or (not scene.in_hand and len(utterance.leftover()) <= 2)):
            return small_talk
        return [Unknown("media" if self.attachments else "text" if utterance.text.strip() else "empty")]

    def _is_complete(self, moves: list[Move]) -> bool:
        if Inquire(None) in moves:
            return False
        leftover = self.utterance.leftover()
        if isinstance(moves[0], Unknown):
            return not compiled(r"[^\W\d]").search(self.utterance.text)
        # Those words may name an option that a tool has yet to supply. The core has them read again then.
        awaits_options = any(slot.ask.options_from and slot.flow in self.flows for slot in self.slots)
        return len(leftover) <= (_LONGEST_OPTION if awaits_options else 0) or Request("person") in moves
