"""A Jupyter Server extension: notebooks are saved with still pictures in place of our views."""

from contextlib import suppress
from math import inf
from pathlib import PurePosixPath
from typing import Any

import nbformat
import psutil
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from fifteen._support.paths import NOTEBOOKS
from fifteen.lab.outputs import marked_outputs, put_to_rest, wake


class CourseFiles(AsyncLargeFileManager):
    """A hook could do the saving. But after a reload, views whose kernel lives must come back."""

    async def save(self, model: Any, path: str = "") -> Any:
        if model.get("type") == "notebook":
            for output in marked_outputs(model.get("content") or {}):
                put_to_rest(*output)
        return await super().save(model, path)  # type: ignore[no-untyped-call]

    async def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        model = await super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
        if model["type"] == "notebook" and model["content"]:
            started = await self._kernel_started(model["path"])
            for output in marked_outputs(model["content"]):
                put_to_rest(*output)
                wake(*output, started)
        return model

    def mark_trusted_cells(self, nb: Any, path: str = "") -> None:
        """Trust a chapter as we ship it. Otherwise, if half run, it would reload with no views."""
        with suppress(OSError, ValueError):
            if nb == nbformat.read(NOTEBOOKS / PurePosixPath(path).name, 4):
                self.notary.sign(nb)
        super().mark_trusted_cells(nb, path)  # type: ignore[no-untyped-call]

    async def _kernel_started(self, path: str) -> float:
        """When the notebook's kernel was started or last restarted: never, if it has none here."""
        server: Any = self.parent
        for session in await server.session_manager.list_sessions():
            if session["path"] == path and session["kernel"]:
                kernel = server.kernel_manager.get_kernel(session["kernel"]["id"])
                if pid := getattr(kernel.provisioner, "pid", None):
                    with suppress(psutil.Error):
                        return psutil.Process(pid).create_time()
        return inf


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: Any) -> None:
    if server.contents_manager_class is AsyncLargeFileManager:  # a hub's own storage is left alone
        server.contents_manager_class = CourseFiles


def _load_jupyter_server_extension(server: Any) -> None:
    """Jupyter Server requires this function. Linking has done the work."""
