"""What the quick build recompiles, on a small tree."""

import re
import subprocess
import unittest
from pathlib import Path

from trees import FolderTest, diff, write

from nvptx_async import overlay
from nvptx_async.build import plan, stage
from nvptx_async.build.tree import Tree

IR = "llvm/include/llvm/IR"
CORE = {
    "Plain.cpp": '#include "llvm/IR/IntrinsicEnums.inc"\n',
    "Arm.cpp": '#include "llvm/IR/IntrinsicsARM.h"\n',
    "X86.cpp": '#include "llvm/IR/IntrinsicsX86.h"\n',
    "Counts.cpp": '#include "llvm/IR/IntrinsicEnums.inc"\nint N = num_intrinsics;\n',
    "Targets.cpp": '#include "llvm/Config/Targets.def"\n',
    "Indirect.cpp": '#include "Private.h"\n',
    "ByMacro.cpp": '#define LIST "llvm/IR/List.def"\n#include LIST\n',
    "Attributes.cpp": '#include "llvm/IR/Attributes.inc"\n',
    "Configured.cpp": '#include "llvm/Config/config.h"\n#if HAVE_GIVEN\n#endif\n',
}
STOCK = {
    **{f"llvm/lib/IR/{name}": text for name, text in CORE.items()},
    **{f"{folder}/CMakeLists.txt": "" for folder in plan.TOOLS.values()},
    "llvm/lib/IR/CMakeLists.txt": f"add_llvm_component_library(LLVMCore {' '.join(CORE)}\n)\n",
    "llvm/lib/IR/Private.h": '#include "llvm/IR/Public.h"\n',
    "llvm/include/llvm/Config/config.h.cmake": "#cmakedefine HAVE_GIVEN\n#cmakedefine HAVE_OTHER\n",
    f"{IR}/CMakeLists.txt": """
        set(LLVM_TARGET_DEFINITIONS Attributes.td)
        tablegen(LLVM Attributes.inc -gen-attrs)
        set(LLVM_TARGET_DEFINITIONS Kinds.td)
        tablegen(LLVM ${component}Kinds.inc -gen-kinds)
        set(LLVM_TARGET_DEFINITIONS Intrinsics.td)
        tablegen(LLVM IntrinsicEnums.inc -gen-intrinsic-enums)
        tablegen(LLVM IntrinsicsARM.h -gen-intrinsic-enums -intrinsic-prefix=arm)
        tablegen(LLVM IntrinsicsX86.h -gen-intrinsic-enums -intrinsic-prefix=x86)
    """,
    f"{IR}/Attributes.td": 'include "llvm/IR/Base.td"\n',
    **{f"{IR}/{name}": "\n" for name in ("Base.td", "Kinds.td", "List.def", "Public.h")},
    "llvm/test/A/t.ll": "old\n",
    "llvm/test/A/Inputs/input": "input\n",
}
# A new intrinsic, and the list of targets, reach these whatever the patches are.
ALWAYS = {"X86.cpp", "Counts.cpp", "Targets.cpp"}


class Plan(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.stock, self.project, self.tree, self.generated, self.prefix = (
            self.folder / name for name in ("stock", "project", "tree", "generated", "prefix")
        )
        write(self.stock, STOCK)
        write(
            self.generated, {plan.CONFIG: "HAVE_GIVEN", "llvm/include/llvm/Config/Targets.def": ""}
        )
        write(self.prefix, {"include/llvm/IR/Attributes.inc": ""})
        self.archive(*CORE)

    def archive(self, *names: str) -> None:
        write(self.prefix, {f"{name}.o": "" for name in names})
        command = ["ar", "rcS", "libLLVMCore.a", *(f"{name}.o" for name in names)]
        subprocess.run(command, cwd=self.prefix, check=True)

    def patched(self, added: dict[str, str]) -> overlay.Changes:
        """Add a line to each of the files that the keys name."""
        series = {name: diff(name, STOCK[name], STOCK[name] + added[name]) for name in added}
        return overlay.patch(self.stock, series)

    def calls(self, added: dict[str, str]) -> str:
        stage.stage(self.stock, self.project, self.patched(added), self.tree)
        planned = plan.Plan(Tree(self.tree), self.stock, self.generated)
        return "\n".join(planned.calls([self.prefix / "libLLVMCore.a"], self.prefix))

    def recompiled(self, added: dict[str, str]) -> set[str]:
        return set(re.findall(r"plan_sources\(recompiled .*/(.*)\)", self.calls(added)))

    def test_renumbering_reaches_only_later_targets_and_users_of_the_count(self) -> None:
        self.assertEqual(self.recompiled({}), ALWAYS)

    def test_patch_reaches_its_includers(self) -> None:
        for patched, stale in {
            "llvm/lib/IR/Plain.cpp": "Plain.cpp",
            f"{IR}/Public.h": "Indirect.cpp",
            f"{IR}/List.def": "ByMacro.cpp",
            f"{IR}/Base.td": "Attributes.cpp",
        }.items():
            with self.subTest(patched):
                self.assertEqual(self.recompiled({patched: "new\n"}), ALWAYS | {stale})

    def test_our_file_is_built_once_a_list_names_it(self) -> None:
        write(self.project, {"llvm/lib/IR/Ours.cpp": ""})
        added = {"llvm/lib/IR/CMakeLists.txt": "target_sources(LLVMCore PRIVATE Ours.cpp)\n"}
        self.assertEqual(self.recompiled(added), ALWAYS | {"Ours.cpp"})

    def test_table_is_copied_until_a_patch_changes_it(self) -> None:
        self.assertRegex(self.calls({}), r"plan_installed_table\(.*Attributes.inc")
        self.assertRegex(self.calls({f"{IR}/Base.td": "new\n"}), r"plan_table\(.*Attributes.inc")

    def test_file_looks_new_when_its_patch_goes(self) -> None:
        name = "llvm/lib/IR/Plain.cpp"
        self.calls({name: "new\n"})
        patched_at = (self.tree / name).stat().st_mtime_ns
        self.assertEqual(self.recompiled({}), ALWAYS)
        self.assertEqual((self.tree / name).read_text(), STOCK[name])
        self.assertGreaterEqual((self.tree / name).stat().st_mtime_ns, patched_at)

    def test_refuses_an_object_without_source(self) -> None:
        self.archive("Unknown.cpp")
        with self.assertRaisesRegex(plan.PlanError, "no source for .*Unknown.cpp.o"):
            self.calls({})

    def test_refuses_a_table_that_it_cannot_name(self) -> None:
        with self.assertRaisesRegex(plan.PlanError, "cannot tell which files include .*Kinds.inc"):
            self.calls({f"{IR}/Kinds.td": "new\n"})

    def test_refuses_a_setting_that_config_h_lacks(self) -> None:
        name = "llvm/lib/IR/Configured.cpp"
        self.assertIn("Configured.cpp", self.recompiled({name: "new\n"}))
        with self.assertRaisesRegex(plan.PlanError, "Configured.cpp reads HAVE_OTHER"):
            self.calls({name: "#if HAVE_OTHER\n"})

    def test_refuses_to_hide_a_file_of_llvm(self) -> None:
        write(self.project, {f"{IR}/Public.h": ""})
        with self.assertRaisesRegex(overlay.OverlayError, "change it with a patch"):
            self.calls({})

    def test_patched_test_stands_beside_its_inputs(self) -> None:
        name = Path("llvm/test/A/t.ll")
        stage.stage_tests(self.stock, self.patched({str(name): "new\n"}), self.tree)
        self.assertEqual((self.tree / name).read_text(), "old\nnew\n")
        self.assertEqual((self.tree / name.parent / "Inputs/input").read_text(), "input\n")
        stage.stage_tests(self.stock, {}, self.tree)
        self.assertEqual((self.tree / name).read_text(), "old\n")


unittest.main()
