"""Copies of the database, and putting one back."""

import glob
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import BinaryIO

from bot.store.faults import DAMAGED, Foreign, StorageFault, explained
from bot.store.files import COMPANIONS, FULL_SYNC, beside, claim, read_only
from bot.store.partials import clear_away, workroom
from bot.store.schema import check_intact, version_of

_HEADER, _PART = 100, 1 << 16  # bytes


def unused_name(database: Path, kind: str, folder: Path | None = None) -> Path:
    """Such as firstblow.db.20270131-040000.backup, by UTC."""
    stem = (folder or database.parent) / f"{database.name}.{datetime.now(UTC):%Y%m%d-%H%M%S}"
    names = (Path(f"{stem}{f'-{number}' if number > 1 else ''}.{kind}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def back_up(database: Path, target: Path, *, overwrite: bool = False) -> None:
    """Safe while the bot runs. `target` appears whole or not at all."""
    with explained(target):
        if beside(target, "") in (beside(database, ending) for ending in ("", ".lock", *COMPANIONS)):
            raise StorageFault("That is the database itself, or one of its files. Choose another name.")
        if os.path.lexists(target) and not overwrite:
            raise StorageFault("That file exists. Choose another name, or add --force to replace it.")
        if beside(target, "-wal").exists() or (target.exists() and not target.is_file()):
            raise StorageFault("That is in use, or is not a plain file. Choose another name.")
    clear_away(database, target.parent)
    with _copy_of(database, target, database) as copy, explained(target):
        _put(copy, target, overwrite=overwrite)


def back_up_format(database: Path, version: int) -> Path:
    """Before an upgrade. One that fails or is killed is tried again at each restart, which must not fill the disk."""
    kind = f"format-{version}.backup"
    pattern, target = f"{glob.escape(database.name)}.*.{kind}", unused_name(database, kind)
    clear_away(database, database.parent)
    with _copy_of(database, target, database) as copy, explained(target):
        with suppress(OSError):
            for each in database.parent.glob(pattern):
                if _hold_the_same(each, copy):
                    return each
        _put(copy, target)
    return target


def _hold_the_same(one: Path, other: Path) -> bool:
    """SQLite's header is left out: it counts even a change of the journal's mode."""
    with one.open("rb") as first, other.open("rb") as second:
        first.seek(_HEADER)
        second.seek(_HEADER)
        while part := first.read(_PART):
            if part != second.read(_PART):
                return False
        return not second.read(1)


def restore(database: Path, backup: Path) -> Path | None:
    """Gives the name under which the replaced database is kept, if there was one."""
    real = beside(database, "")
    if beside(backup, "") == real:
        raise StorageFault(f"{backup} is the database itself. Name a backup.")
    lock = claim(database)
    try:
        with _copy_of(backup, real, database) as copy, explained(database):
            _refuse_foreign(real)
            with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
                # Discord may have had another release's commands since, so this one's are sent again.
                connection.execute("DELETE FROM meta WHERE key = 'commands'")
            _match_owner(copy, real if real.exists() else real.parent)
            kept = _set_aside(real)
            _put(copy, real)
            return kept
    except StorageFault as fault:
        if not str(fault).startswith(f"{backup}: {DAMAGED}"):
            raise
        cause = "That backup is damaged, or is not a database. Nothing was changed. Try another."
        raise StorageFault(f"{backup}: {cause}") from fault
    finally:
        lock.release()


def restore_stream(database: Path, stream: BinaryIO) -> Path | None:
    """As `restore`, for a backup that this user cannot open, such as one outside a container."""
    with explained(database):
        database.parent.mkdir(parents=True, exist_ok=True)
        with workroom(database, database.parent) as folder:
            backup = folder / "standard input"
            with backup.open("wb") as file:
                shutil.copyfileobj(stream, file)
            try:
                return restore(database, backup)
            except StorageFault as error:
                fault = type(error)(str(error).replace(str(backup), "Standard input"))
    raise fault


@contextmanager
def _copy_of(source: Path, target: Path, database: Path) -> Iterator[Path]:
    """A checked copy in one file, under a passing name in the target's folder."""
    with ExitStack() as stack:
        with explained(target):
            copy = stack.enter_context(workroom(database, target.parent)) / "copy"
            copy.touch(mode=0o600)
        fault = None
        with explained(source), read_only(source) as connection:
            if not version_of(connection):
                raise StorageFault("That file is empty: First Blow has stored nothing in it.")
            check_intact(connection)
            try:
                with explained(target), closing(sqlite3.connect(copy, isolation_level=None)) as written:
                    written.execute(f"PRAGMA {FULL_SYNC}")
                    connection.backup(written)
                    written.execute("PRAGMA journal_mode = DELETE").fetchall()
            except StorageFault as error:
                fault = error  # the target's, so not to be put down to the source
        if fault:
            raise fault
        yield copy


def _refuse_foreign(database: Path) -> None:
    """A damaged or a newer database is what a restore is for. Another program's means a wrong setting."""
    try:
        with read_only(database) as connection:
            version_of(connection)
    except Foreign:
        raise
    except (StorageFault, sqlite3.Error):
        pass


def _match_owner(path: Path, model: Path) -> None:
    """After a restore under sudo, the bot's own user must still be able to write."""
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(path, model.stat().st_uid, model.stat().st_gid)


def _set_aside(database: Path) -> Path | None:
    """As bytes, since it may be past opening. Its log goes with it: left here, it would be played into the backup."""
    kept = unused_name(database, "replaced")
    found = [ending for ending in ("", "-wal", "-journal") if beside(database, ending).exists()]
    for ending in found:
        try:
            os.link(beside(database, ending), beside(kept, ending))
        except OSError:
            shutil.copy2(beside(database, ending), beside(kept, ending))
    for ending in COMPANIONS:
        beside(database, ending).unlink(missing_ok=True)
    return kept if "" in found else None


def _put(copy: Path, target: Path, *, overwrite: bool = True) -> None:
    with copy.open("rb+") as file:
        os.fsync(file.fileno())
    if not overwrite:
        target.touch(exist_ok=False)  # in case another backup took the name meanwhile
    copy.replace(target)
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
