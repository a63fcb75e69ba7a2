"""utils/apply, on a small checkout."""

import contextlib
import io
import unittest
from pathlib import Path
from unittest import mock

from trees import FolderTest, diff, write

from nvptx_async import apply

VERSION = "cmake/Modules/LLVMVersion.cmake"
HOOKED = "llvm/lib/Hooked.cpp"
OURS = "llvm/lib/New/Ours.cpp"
PATCH = "llvm/patches/0001-hook.patch"
STOCK = "".join(f"line {number}\n" for number in range(20))
FIRST = STOCK.replace("line 9\n", "line 9\nhook\n")
SECOND = FIRST.replace("hook\n", "hook\nanother\n")


class Apply(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.tree, self.project = self.folder / "tree", self.folder / "project"
        write(self.tree, {"llvm/CMakeLists.txt": "", "clang/CMakeLists.txt": "", HOOKED: STOCK})
        write(self.tree, {VERSION: "set(LLVM_VERSION_MAJOR 22)\nset(LLVM_VERSION_MINOR 1)\n"})
        write(self.project, {OURS: "ours\n", PATCH: diff(HOOKED, STOCK, FIRST)})
        write(self.project, {"clang/patches/0001-more.patch": diff(HOOKED, FIRST, SECOND)})

    def run_apply(self, *options: str) -> str:
        argv = mock.patch("sys.argv", ["apply", str(self.tree), *options])
        with argv, contextlib.redirect_stdout(io.StringIO()) as output:
            apply.main(self.project)
        return output.getvalue()

    def snapshot(self) -> dict[Path, object]:
        paths = self.tree.rglob("*")
        return {path: (path.is_file() and path.read_bytes(), path.stat().st_mode) for path in paths}

    def text(self, name: str) -> str:
        return (self.tree / name).read_bytes().decode()

    def assert_refused(self, message: str, *options: str) -> None:
        before = self.snapshot()
        with self.assertRaisesRegex(SystemExit, message):
            self.run_apply(*options)
        self.assertEqual(self.snapshot(), before)

    def test_apply_repeat_and_undo(self) -> None:
        (self.tree / HOOKED).chmod(0o755)
        before = self.snapshot()
        self.run_apply()
        self.assertEqual((self.text(HOOKED), self.text(OURS)), (SECOND, "ours\n"))
        self.assertEqual(self.run_apply(), "Already up to date.\n")
        self.run_apply("--undo")
        self.assertEqual(self.snapshot(), before)
        self.assertEqual(self.run_apply("--undo"), "Nothing to undo.\n")

    def test_changed_overlay_replaces_the_old_one(self) -> None:
        before = self.snapshot()
        self.run_apply()
        (self.project / OURS).unlink()
        write(self.project, {"clang/Later.h": "later\n", PATCH: diff(HOOKED, STOCK, STOCK + "x\n")})
        write(self.project, {"clang/patches/0001-more.patch": diff("clang/test/t.c", None, "t\n")})
        self.run_apply()
        self.assertEqual((self.text(HOOKED), self.text("clang/test/t.c")), (STOCK + "x\n", "t\n"))
        self.assertEqual(self.text("clang/Later.h"), "later\n")
        self.assertFalse((self.tree / OURS).parent.exists())
        self.run_apply("--undo")
        self.assertEqual(self.snapshot(), before)

    def test_undo_keeps_the_forks_own_edit(self) -> None:
        self.run_apply()
        write(self.tree, {HOOKED: "fork\n" + SECOND})
        self.run_apply("--undo")
        self.assertEqual(self.text(HOOKED), "fork\n" + STOCK)

    def test_lost_record(self) -> None:
        before = self.snapshot()
        self.run_apply()
        (self.tree / apply.RECORD).unlink()
        self.run_apply("--undo")
        self.assertEqual(self.snapshot(), before)

    def test_crlf_checkout(self) -> None:
        write(self.tree, {HOOKED: STOCK.replace("\n", "\r\n")})
        before = self.snapshot()
        self.run_apply()
        self.assertEqual(self.text(HOOKED), SECOND.replace("\n", "\r\n"))
        write(self.tree, {OURS: "ours\r\n"})  # As git would check it out again.
        self.run_apply("--undo")
        self.assertEqual(self.snapshot(), before)

    def test_other_version(self) -> None:
        write(self.tree, {VERSION: "set(LLVM_VERSION_MAJOR 21)\nset(LLVM_VERSION_MINOR 1)\n"})
        self.assert_refused("is LLVM 21.1, but the patches are for LLVM 22.1")

    def test_no_checkout(self) -> None:
        (self.tree / "clang/CMakeLists.txt").unlink()
        self.assert_refused("is no llvm-project 22.1 checkout: it has no clang/CMakeLists.txt")

    def test_last_patch_does_not_fit(self) -> None:
        write(self.project, {"clang/patches/0002-bad.patch": diff(HOOKED, "other\n", "text\n")})
        self.assert_refused("0002-bad.patch does not apply")

    def test_file_of_the_fork_in_the_way(self) -> None:
        write(self.tree, {OURS: "theirs\n"})
        self.assert_refused("Ours.cpp exists and is not ours")

    def test_file_in_the_way_of_a_folder(self) -> None:
        write(self.tree, {"llvm/lib/New": ""})
        self.assert_refused("something else is in its way")

    def test_edits_to_our_changes_are_not_lost(self) -> None:
        self.run_apply()
        write(self.tree, {OURS: "edited\n"})
        self.assert_refused("Ours.cpp has changes that would be lost")
        self.assert_refused("Ours.cpp has changes that would be lost", "--undo")
        write(self.tree, {OURS: "ours\n", HOOKED: SECOND.replace("another", "edited")})
        self.assert_refused("0001-more.patch cannot be taken out of", "--undo")

    def test_damaged_record(self) -> None:
        write(self.tree, {str(apply.RECORD): "<<<<<<<"})
        self.assert_refused("is damaged")


unittest.main()
