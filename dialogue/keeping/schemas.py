"""What the API's answers hold, for the OpenAPI document. Answers are not checked against these at
run time, which would be slow; a test does that."""

from datetime import datetime

from ninja import Field, Schema


class Error(Schema):
    error: str


class Result(Schema):
    """With `limit=0`, only `id` and `collection`."""

    id: str = Field(description="The id that was loaded.")
    collection: str
    title: str = ""
    date: str | None = Field(None, description="1990, 1990-05 or 1990-05-17.")
    snippet: str = ""
    highlights: list[tuple[int, int]] = Field([], description="Spans of characters in `snippet`.")
    path: str = Field("", description="The document's page.")


class Other(Schema):
    count: int
    choice: str = Field(description="Opaque. Pass it to `choose`, `gather` or `exclude`.")


class Group(Other):
    label: str
    terms: list[str] = Field([], description="A theme's key phrases.")
    number: int = Field(0, description="In a conversation: say it to pick the group.")


class Column(Schema):
    name: str
    groups: list[Group]
    other: Other


class Offer(Schema):
    label: str
    count: int | None
    say: str = Field("", description="In a conversation: the text that takes the offer.")


class Link(Schema):
    label: str
    path: str


class Note(Schema):
    text: str
    offers: list[Offer]
    links: list[Link]


class Turn(Schema):
    reply: str
    reading: str = Field(description="How the query was read.")
    set_aside: list[str] = Field(description="Words that were not searched for.")
    notes: list[Note]
    sample: bool = Field(description="True while the fictional sample is being searched.")
    total: int
    results: list[Result]
    columns: list[Column]


class Act(Schema):
    kind: str
    said: str


class Opened(Schema):
    id: str
    collection: str
    title: str
    path: str
    text: str


class ConversationTurn(Turn):
    conversation: int | None = Field(description="Null until something has been searched.")
    step: int | None = Field(description="Post the next utterance to this step.")
    act: Act
    offers: list[Offer]
    suggestions: list[Note]
    opened: Opened | None = Field(None, description="After “the second one”.")


class Conversation(Schema):
    id: int
    name: str
    last_used: datetime
    last_step: int


class Step(Schema):
    id: int
    parent: int | None
    label: str
    said: str
    total: int | None = Field(description="At that time. Null if a collection has since closed.")
    taken: datetime


class History(Conversation):
    steps: list[Step]
