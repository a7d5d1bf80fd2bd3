"""The three kinds of caller. Every service function takes one, and its type says who may make the call."""

from dataclasses import dataclass


@dataclass(frozen=True)
class User:
    name: str
    token_hash: str
    project: str = "default"


@dataclass(frozen=True)
class Operator:
    token: str


@dataclass(frozen=True)
class Pod:
    attempt_id: str


Caller = User | Operator | Pod
