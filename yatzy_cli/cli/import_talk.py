"""This module runs an import at a terminal.

It asks what the files leave open, shows the first games, and asks whether to go ahead.
"""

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
        self._shown_texts: list[Text] = []
        self._asked_choices: set[tuple[Choice, ...]] = set()  # A question is known by its choices.
        self.flags: list[Flag] = []  # On the command line, these would have given the same answers.
        self.has_previewed = False

    def run(self) -> ImportReport:
        """Import the files, and return the report. If the user gives up, a refusal is raised and nothing is saved.

        The games are first shown for approval if a file is a spreadsheet or the like, and not another store.
        """
        files = self._read_and_ask()
        if files.has_tables and self._options.writes and not session.is_as_typed():
            self._preview_and_confirm(files)
        return self._import(files, self._options)

    def _preview_and_confirm(self, files: ReadFiles) -> None:
        """Show what would come in, if anything would, and raise a refusal unless the user says to go ahead."""
        preview = self._import(files, self._options._replace(is_preview=True))
        if not (preview.arrivals or preview.changes):
            return
        terminal.warn("\n".join(preview_lines(preview)))
        self.has_previewed = True
        count = len(preview.arrivals)
        question = plural("Import {count} game?", "Import {count} games?", count) if count else _("Go ahead?")
        if not asking.confirm(question):
            raise not_saved()

    def _warn_once(self, text: Text) -> None:
        """Say the text once, though the files are read again after each answer."""
        if text not in self._shown_texts:
            self._shown_texts.append(text)
            terminal.warn(text)

    def _import(self, files: ReadFiles, options: ImportOptions) -> ImportReport:
        """Run the import, ask the user about anything that looks like a slip, and return the report."""
        outcome = session.with_doubts_settled(lambda: import_files(session.club(), files, options))
        for notice in outcome.notices:
            self._warn_once(notice)
        # The notices are shown, but the session must still learn whether anything was saved.
        return session.with_notices_shown(outcome._replace(notices=()))

    def _read_and_ask(self) -> ReadFiles:
        """Read the files, ask what they leave open, and read them again, until there is no more to ask."""
        while True:
            files = read_files(session.club(), self._paths, self._options, self._warn_once)
            unclear = [error for error in files.refusals if isinstance(error, UnclearError)]
            if len(unclear) < len(files.refusals):
                return files  # No answer would help with the other files.
            questions = self._new_questions(files)
            if not questions:
                return files._replace(advice=[])  # The advice has been put as questions.
            for error in unclear:
                self._warn_once("\n".join(error.cause))
            self._ask_a_round(questions)

    def _new_questions(self, files: ReadFiles) -> list[Question]:
        """Return the questions that have not been asked, and only one of those that have the same choices."""
        by_choices = {question.choices: question for question in files.questions}
        return [question for choices, question in by_choices.items() if choices not in self._asked_choices]

    def _ask_a_round(self, questions: list[Question]) -> None:
        """Ask the questions, and add the answers to the options. If some come first, only those are asked."""
        first_questions = [question for question in questions if question.comes_first]
        for question in first_questions or questions:
            self._asked_choices.add(question.choices)
            choice = _ask(question)
            for flag in choice.flags:
                self._options = self._options.with_flag(flag)
                self.flags.append(flag)


def _ask(question: Question) -> Choice:
    choices = dict(zip(_KEYS, question.choices, strict=False))
    labels = {key: choice.label for key, choice in choices.items()}
    chosen_key = asking.choose(question.text, labels)
    return choices[chosen_key]
