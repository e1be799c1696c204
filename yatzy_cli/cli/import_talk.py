"""An import at a terminal: it asks what the files leave open, shows the first games, and asks whether to go ahead."""

import string
from collections.abc import Sequence
from pathlib import Path

from yatzy_cli.base.doubts import not_saved
from yatzy_cli.base.i18n import _, plural
from yatzy_cli.base.messages import Text
from yatzy_cli.cli import asking, session, terminal
from yatzy_cli.cli.import_report import preview_lines
from yatzy_cli.club.exchange.importing import ImportOptions, ImportReport, ReadFiles, import_files, read_files
from yatzy_cli.exchange.questions import Choice, Flag, Question, UnclearError

_KEYS = "123456789" + string.ascii_lowercase


class ImportTalk:
    def __init__(self, paths: Sequence[Path], options: ImportOptions) -> None:
        self._paths = paths
        self._options = options
        self._told: list[Text] = []
        self._asked: set[tuple[Choice, ...]] = set()
        self.flags: list[Flag] = []  # These would have answered the questions.
        self.has_previewed = False

    def run(self) -> ImportReport:
        files = self._read()
        if files.has_tables and self._options.writes and not session.is_as_typed():
            preview = self._import(files, self._options._replace(is_preview=True))
            if preview.arrivals or preview.changes:
                terminal.warn("\n".join(preview_lines(preview)))
                self.has_previewed = True
                count = len(preview.arrivals)
                question = plural("Import {count} game?", "Import {count} games?", count) if count else _("Go ahead?")
                if not asking.confirm(question):
                    raise not_saved()
        return self._import(files, self._options)

    def _tell(self, text: Text) -> None:
        """Say the text once, though the files are read again after each answer."""
        if text not in self._told:
            self._told.append(text)
            terminal.warn(text)

    def _import(self, files: ReadFiles, options: ImportOptions) -> ImportReport:
        outcome = session.with_doubts_settled(lambda: import_files(session.club(), files, options))
        for notice in outcome.notices:
            self._tell(notice)
        return session.with_notices_shown(outcome._replace(notices=()))

    def _read(self) -> ReadFiles:
        while True:
            files = read_files(session.club(), self._paths, self._options, self._tell)
            unclear = [error for error in files.refusals if isinstance(error, UnclearError)]
            questions = {
                question.choices: question for question in files.questions if question.choices not in self._asked
            }
            if len(unclear) < len(files.refusals):
                return files  # No answer would help with the other files.
            if not questions:
                return files._replace(advice=[])  # That has been put as a question.
            for error in unclear:
                self._tell("\n".join(error.cause))
            self._ask_a_round(list(questions.values()))

    def _ask_a_round(self, questions: list[Question]) -> None:
        for question in [question for question in questions if question.comes_first] or questions:
            self._asked.add(question.choices)
            for flag in _ask(question).flags:
                self._options = self._options.with_flag(flag)
                self.flags.append(flag)


def _ask(question: Question) -> Choice:
    choices = dict(zip(_KEYS, question.choices, strict=False))
    return choices[asking.choose(question.text, {key: choice.label for key, choice in choices.items()})]
