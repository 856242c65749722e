from collections.abc import Mapping

from langgraph.checkpoint.base import Checkpoint, CheckpointTuple, copy_checkpoint, empty_checkpoint

from .names import COUNTS, NEXT, NODE_IDS, TRIGGER, VERDICTS, _ids_at, _judge_of, _node_names, _state_name
from .pattern import GROUPS, STATE
from .shapes import _Writes
from .surroundings import _Thread, _triggered

_TARGETS = {*NODE_IDS.values(), *GROUPS}
_CHANNELS = {*map(_state_name, STATE), *(TRIGGER + name for name in NODE_IDS)}


def _is_reserved(name: str) -> bool:
    """Whether a name belongs to the guard or to LangGraph. A pattern cannot have such a name."""
    return name.startswith("__pregel_") or (name.startswith("__") and name.endswith("__"))


def _is_gone(channel: str) -> bool:
    return channel not in _CHANNELS and not _is_reserved(channel)


def _gone_nodes(checkpoint: Checkpoint) -> list[str]:
    return [name for name in _triggered(checkpoint) if name not in NODE_IDS]


def _gone_last_node(checkpoint: Checkpoint) -> str | None:
    """The node that ran last, if the pattern no longer has it."""
    seen = checkpoint["versions_seen"]
    ran = [(version, name) for name in seen if not _is_reserved(name) for version in seen[name].values()]
    return max(ran)[1] if ran and max(ran)[1] not in NODE_IDS else None


def _refuse_gone(channels: list[str], counts: dict[str, int]) -> None:
    gone = list(filter(_is_gone, dict.fromkeys(channels)))
    losses = [
        *(f"waits at the node {name.removeprefix(TRIGGER)!r}" for name in gone if name.startswith(TRIGGER)),
        *(f"has counts for the judge {name!r}" for name in counts if not _judge_of(name)),
        *(f"holds the state key {name!r}" for name in gone if not name.startswith(TRIGGER)),
    ]
    if losses:
        raise ValueError(
            f"The thread {' and '.join(losses)}, which the pattern no longer has. It is unchanged. "
            "Give build_graph the option renamed={'old_name': 'new_name'}, or None for counts or a value to let go. "
            "A waiting node needs the node that runs in its place, and a value a key that holds none."
        )


class _Renames:
    """Carries a thread over from an earlier version of the pattern. LangGraph would ignore what it does not know."""

    def __init__(self, renamed: Mapping[str, str | None]) -> None:
        self.renamed = dict(renamed)
        for old, new in renamed.items():
            if new is not None and new not in _TARGETS and new not in STATE:
                raise ValueError(f"renamed maps {old!r} to {new!r}, which is no node or state key of the pattern.")

    def node(self, name: str) -> str:
        new = self.renamed.get(name)
        return new if new and new in _TARGETS and name not in _TARGETS else name

    def judge(self, name: str) -> str:
        new = self.renamed.get(name)
        return new if new and _judge_of(new) and not _judge_of(name) else name

    def is_let_go(self, name: str) -> bool:
        return self.renamed.get(name, name) is None

    def successors(self, channel: str) -> list[str]:
        """The channels that take over the value of one that is gone. It keeps the value if none can."""
        if channel.startswith(TRIGGER):
            return [TRIGGER + name for name in _node_names(_ids_at(self.node(channel.removeprefix(TRIGGER))))]
        new = self.renamed.get(channel)
        return [_state_name(new)] if new and new in STATE else [] if self.is_let_go(channel) else [channel]

    def apply(self, checkpoint: Checkpoint) -> None:
        values, versions = checkpoint["channel_values"], checkpoint["channel_versions"]
        for old in list(filter(_is_gone, versions)):
            # A channel without a value goes too: LangGraph would never mark it as seen, and so never pass a pause.
            successors = self.successors(old) if old in values else []
            if any(new in values and (new == old or not new.startswith(TRIGGER)) for new in successors):
                continue
            version, value = versions.pop(old), values.pop(old, None)
            for new in successors:
                versions[new], values[new] = version, value
                checkpoint["updated_channels"] = None
        seen = checkpoint["versions_seen"]
        for old in list(seen):
            if self.node(old) != old:
                seen.setdefault(_node_names(_ids_at(self.node(old)))[0], {}).update(seen.pop(old))
        if COUNTS in values:
            counts: dict[str, int] = {}
            for judge, count in values[COUNTS].items():
                if _judge_of(judge) or not self.is_let_go(judge):
                    counts[self.judge(judge)] = counts.get(self.judge(judge), 0) + count
            values[COUNTS] = counts
        if VERDICTS in values:
            values[VERDICTS] = [
                {**verdict, "judge": self.judge(verdict["judge"]), "next": self.node(verdict["next"])}
                for verdict in values[VERDICTS]
            ]
        if NEXT in values:
            values[NEXT] = [node_id for old in values[NEXT] for node_id in _ids_at(self.node(old))]

    def moved_writes(self, saved: CheckpointTuple) -> dict[str, _Writes]:
        """The pending writes under their new names, by task. Those of a paused group are not in the checkpoint yet."""
        pending = saved.pending_writes or []
        present = {(task, channel) for task, channel, _ in pending if not _is_gone(channel)}
        moved: dict[str, _Writes] = {}
        for task, old, value in pending:
            for new in self.successors(old) if _is_gone(old) else []:
                if (task, new) not in present:
                    moved.setdefault(task, []).append((new, value))
        return moved

    async def carry_over(self, thread: _Thread, goes_on: bool) -> CheckpointTuple | None:
        """Saves the thread under today's names. A new run leaves what is gone behind, in the thread's history."""
        saved = await thread.saved()
        if not saved:
            return None
        checkpoint = copy_checkpoint(saved.checkpoint)
        self.apply(checkpoint)
        before = saved.checkpoint["channel_values"]
        values, versions = checkpoint["channel_values"], checkpoint["channel_versions"]
        if goes_on and _triggered(checkpoint):
            # LangGraph runs the whole step again from a checkpoint that the caller names.
            moved = {} if thread.is_pinned else self.moved_writes(saved)
            _refuse_gone([*values, *(name for writes in moved.values() for name, _ in writes)], values.get(COUNTS, {}))
            for task_id, writes in moved.items():
                await thread.add_writes(saved, task_id, writes)
        else:
            checkpoint["id"] = empty_checkpoint()["id"]
            for channel in list(filter(_is_gone, values)):
                del values[channel], versions[channel]
        own = [key for key in (COUNTS, VERDICTS, NEXT) if values.get(key) != before.get(key)]
        if own or values.keys() != before.keys():
            # A checkpointer may store each value once, by its name and version.
            version = thread.saver.get_next_version(max(saved.checkpoint["channel_versions"].values()), None)
            written = dict.fromkeys([*own, *values.keys() - before.keys()], version)
            versions.update(written)
            await thread.put(saved, checkpoint, written)
        return saved._replace(checkpoint=checkpoint)
