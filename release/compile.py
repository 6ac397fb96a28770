"""Cross-compiles the pinned libraries, and then Sandglass, for one target."""

import os
import shlex
import shutil
from pathlib import Path

from .pins import COMPILER, SOURCES
from .targets import Target
from .workspace import BUILD, CACHE, ROOT, run, write_if_changed

# Zig picks its runtimes by these flags, and adds debug information and UBSan without them. They are
# part of the compiler's command, so that CMake's probes do not build a second set of runtimes.
_FLAGS = "-O2 -g0 -s -DNDEBUG -ffunction-sections -fdata-sections"
_CACHEABLE_HEADERS = "-DCMAKE_CXX_FLAGS=-Xclang -fno-pch-timestamp"


def toolchain(target: Target) -> Path:
    """Writes CMake's toolchain file, and the one-word commands that it names."""
    folder = CACHE / target.name / "toolchain"
    zig = shlex.quote(str(COMPILER.folder / "zig"))
    # A static program is loaded at a random address only if it is built for that.
    flags = f"-target {target.zig} {_FLAGS}" + (" -fPIE -pie" if target.system == "linux" else "")
    tools = {
        "C_COMPILER": ("clang", f"cc {flags}"),
        "CXX_COMPILER": ("clang++", f"c++ {flags}"),
        "AR": ("ar", "ar"),
        "RANLIB": ("ranlib", "ranlib"),
        "RC_COMPILER": ("rc", "rc"),
    }
    lines = [
        f"set(CMAKE_SYSTEM_NAME {target.cmake_system})",
        f"set(CMAKE_SYSTEM_PROCESSOR {target.processor})",
        "set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)",
        "set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)",
    ]
    for variable, (name, arguments) in tools.items():
        write_if_changed(folder / name, f'#!/bin/sh\nexec {zig} {arguments} "$@"\n')
        (folder / name).chmod(0o755)
        lines.append(f'set(CMAKE_{variable} "{folder / name}")')
    write_if_changed(folder / "toolchain.cmake", "\n".join(lines) + "\n")
    return folder / "toolchain.cmake"


def _build(target: Target, source: Path, folder: Path, goal: str, *settings: str) -> None:
    # Neither CMake nor Ninja would notice other flags inside the compiler's command.
    file = toolchain(target)
    configured = folder / "CMakeCache.txt"
    if (
        configured.exists()
        and configured.stat().st_mtime < (file.parent / "clang++").stat().st_mtime
    ):
        shutil.rmtree(folder)
    options = ("-G", "Ninja", "--log-level=WARNING", "-DCMAKE_BUILD_TYPE=None", *settings)
    run("cmake", "-S", source, "-B", folder, "--toolchain", file, *options)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count())
    run("cmake", "--build", folder, "--parallel", jobs, "--target", goal, "--", "-k", "0")


def compile_libraries(target: Target) -> Path:
    """Gives the CMake file that imports them."""
    # CMake ties a build to the path of its sources, and this copy has one path for all checkouts.
    recipe = CACHE / target.name / "recipe"
    for file in (ROOT / "release" / "libraries").iterdir():
        write_if_changed(recipe / file.name, file.read_text())
    folder = CACHE / target.name / "libraries"
    _build(
        target, recipe, folder, "all", f"-DSOURCES={SOURCES}", f"-DZIG={COMPILER.folder / 'zig'}"
    )
    return folder / "libraries.cmake"


def compile_sandglass(target: Target) -> Path:
    """Gives the program."""
    libraries = compile_libraries(target)
    folder = BUILD / target.name
    settings = ("-DSANDGLASS_TESTS=OFF", "-DSANDGLASS_PRECOMPILE=ON", _CACHEABLE_HEADERS)
    _build(target, ROOT, folder, "sandglass", f"-DSANDGLASS_LIBRARIES={libraries}", *settings)
    return folder / target.program
