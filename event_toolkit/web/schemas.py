"""The shapes of requests and answers, for its OpenAPI description. A document's is in documents.py."""

from typing import Annotated, Literal

from pydantic import BaseModel, Discriminator, Field, Tag


class Text(BaseModel, extra="allow"):
    """A document to find events in. Other keys, such as id, are handed through; date gives times their values."""

    text: str = Field(examples=["警方昨晚在机场逮捕了三名嫌疑人。"])


# The discriminator keeps a message to the shape that was meant.
Texts = Annotated[
    Annotated[Text, Tag("document")] | Annotated[list[Text], Tag("documents")],
    Discriminator(lambda body: "documents" if isinstance(body, list) else "document"),
]


class ChosenTrigger(BaseModel):
    """A text, and the offsets of a trigger in it."""

    text: str
    start: int = Field(ge=0)
    end: int = Field(gt=0)


class Token(BaseModel):
    """A token of a trigger's sentence."""

    start: int
    end: int
    text: str
    weight: float = Field(description="A sentence's weights add up to 1.")


class Limits(BaseModel):
    characters: int = Field(description="In all texts of a request.")
    texts: int = Field(description="In a request.")
    bytes: int = Field(description="In a request's body.")
    queue: int = Field(description="Requests that may wait for the model.")
    depth: int = Field(default=100, description="Levels of nesting in a document.")
    pause: float = Field(default=20, description="Seconds for which a request's body may pause.")


class Health(BaseModel):
    status: Literal["ok"]
    attention: bool = Field(description="Whether /attention works for this model.")
    waiting: int = Field(description="Requests in the queue.")
    limits: Limits


class Refusal(BaseModel):
    detail: str
