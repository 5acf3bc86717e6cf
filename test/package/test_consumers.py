"""Each way of adding kiln to a project, and the messages for a bad set-up."""

import json
import os
import shutil
import unittest

from project import ROOT, ProjectTest


class Consumer(ProjectTest):
    def build_and_run(self):
        self.builds_cleanly()
        self.assertEqual(self.succeeds(self.build / "app/app"), "12 10\n")
        self.assert_each_shard_runs()
        self.assert_no_threads_were_built()

    def assert_the_main_example_runs(self, folder):
        self.assertIn("Every row's sum equals a plain loop's", self.succeeds(folder / "row_sums"))


class Installed(Consumer):
    def test_an_archive_serves_other_flags(self):
        prefix = self.unpacked_archive()
        compiled = [file for file in prefix.rglob("*") if file.suffix in (".pcm", ".gcm", ".a", ".o")]
        self.assertEqual(compiled, [])

        flags = ["-DCMAKE_CXX_FLAGS=-g -O0", "-DKILN_CHECKS=ON"]
        self.succeeds(*self.configure("installed", f"-DCMAKE_PREFIX_PATH={prefix}", *flags))
        self.build_and_run()
        (exported,) = self.build.glob("CMakeFiles/Export/*/installed.cmake")
        self.assertNotRegex(exported.read_text(), "kiln_(core_|kernel_)?modules")
        self.fails(self.build / "app/app", "past", "the end", saying=["kiln::array", "2"])
        if os.environ.get("WITH_CLANGD") == "1":
            self.assert_clangd_resolves_imports(self.projects / "app/main.cpp")

        self.succeeds("cmake", "--build", self.build, "--target", "simulating")
        self.succeeds(self.build / "simulating")

    def test_an_archive_serves_the_main_example(self):
        prefix = self.unpacked_archive()
        shutil.copytree(ROOT / "examples", self.projects / "examples")
        self.succeeds(*self.configure("examples/row_sums", f"-DCMAKE_PREFIX_PATH={prefix}"))
        self.builds_cleanly()
        self.assert_the_main_example_runs(self.build)


class OwnModule(ProjectTest):
    def test_a_package_of_modules_over_the_core(self):
        kiln, shapes = self.unpacked_archive(), self.folder / "shapes"
        self.succeeds(*self.configure("own_module", f"-DCMAKE_PREFIX_PATH={kiln}"))
        self.builds_cleanly()
        self.succeeds(self.build / "app")
        self.assert_only_the_core_was_built()
        for order in ("import_first", "import_between"):
            self.assert_works_or_gives_one_message(order)
        self.succeeds("cmake", "--install", self.build, "--prefix", shapes)

        self.build = self.folder / "downstream"
        self.succeeds(*self.configure("downstream", f"-DCMAKE_PREFIX_PATH={kiln};{shapes}"))
        self.succeeds("cmake", "--build", self.build)
        self.succeeds(self.build / "app")

    def assert_works_or_gives_one_message(self, target):
        status, output = self.attempt("cmake", "--build", self.build, "--target", target)
        if "clang" in self.succeeds(os.environ["CXX"], "--version"):
            self.assertEqual(status, 0, output)
        else:
            self.assertIn("with_gcc_put_every_include_before_the_first_import", output)
            self.assertEqual(output.count("error:"), 1, output)


class Fetched(Consumer):
    def test_a_git_url(self):
        repository = self.copy_of_kiln()
        git = ["git", "-C", repository, "-c", "user.name=kiln", "-c", "user.email=kiln@localhost"]
        self.succeeds(*git, "init", "--initial-branch=main")
        self.succeeds(*git, "add", ".")
        self.succeeds(*git, "commit", "--no-verify", "--no-gpg-sign", "--message=Add kiln")
        self.succeeds(
            *self.configure("fetched", f"-DKILN_URL={repository.as_uri()}", "-DCMAKE_BUILD_TYPE=Release")
        )
        self.build_and_run()
        self.assert_the_main_example_runs(self.build / "row_sums")


class Subdirectory(Consumer):
    def test_kiln_adds_no_tests_warnings_dependencies_or_installed_files(self):
        self.succeeds(*self.configure("subdirectory", f"-DKILN_FOLDER={self.copy_of_kiln()}"))
        self.build_and_run()

        self.assertIn("Total Tests: 0", self.succeeds("ctest", "--test-dir", self.build, "--show-only"))
        for entry in json.loads((self.build / "compile_commands.json").read_text()):
            self.assertNotIn(" -W", entry["command"])
        self.assertNotRegex((self.build / "CMakeCache.txt").read_text(), "Catch2|Python|\nCPACK_|KILN_GPU")
        self.assertNotIn("Installing", self.succeeds("cmake", "--install", self.build, "--prefix", "prefix"))


class WithoutCMake(ProjectTest):
    def setUp(self):
        super().setUp()
        source = self.projects / "app/without_cmake.cpp"
        self.compile = [os.environ["CXX"], "-I", self.copy_of_kiln() / "src", source, "-o", "program"]

    def test_the_include_path_is_enough(self):
        self.succeeds(*self.compile, "-std=c++20")
        self.succeeds(self.folder / "program")

    def test_an_old_standard_gets_one_error(self):
        _, output = self.attempt(*self.compile, "-std=c++17")
        self.assertIn("kiln needs C++20", output)
        self.assertEqual(output.count("error:"), 1, output)


class BadSetUps(ProjectTest):
    def refused(self, lines, saying, generator="Ninja"):
        with (self.projects / "subdirectory/CMakeLists.txt").open("a") as project:
            project.write(lines + "\n")
        command = self.configure("subdirectory", f"-DKILN_FOLDER={self.copy_of_kiln()}", generator=generator)
        self.fails(*command, saying=saying)

    def test_a_generator_without_modules(self):
        saying = ["'app' links kiln::kiln", "need -G Ninja", "Unix Makefiles", "link kiln::headers"]
        self.refused("", saying, generator="Unix Makefiles")

    def test_checks_on_an_importer_alone(self):
        saying = ["'app' defines KILN_CHECKS", "-DKILN_CHECKS=ON"]
        self.refused("target_compile_definitions(app PRIVATE KILN_CHECKS)", saying)

    def test_checks_on_an_importer_s_directory_alone(self):
        line = "set_property(DIRECTORY ../app APPEND PROPERTY COMPILE_DEFINITIONS KILN_CHECKS=1)"
        self.refused(line, ["'app' defines KILN_CHECKS"])

    def test_device_import_without_kernels(self):
        self.refused(
            "kiln_enable_device_import(app)", ["'app' has no HIP or CUDA source", "Enable the language"]
        )

    def test_device_import_for_a_missing_target(self):
        self.refused("kiln_enable_device_import(later)", ["there is no target 'later'"])

    def test_device_import_for_an_interface_library(self):
        self.refused("kiln_enable_device_import(kiln::headers)", ["compiles no sources of its own"])

    def test_bad_calls(self):
        source = "${PROJECT_SOURCE_DIR}/../shards/shard.cpp"
        calls = {
            "kiln_add_shards(app COUNT 2)": "<file> COUNT <n>, and was given 'app COUNT 2'",
            f"kiln_add_shards(absent SOURCE {source} COUNT 2)": "there is no target 'absent'",
            f"kiln_add_shards(dependencies SOURCE {source} COUNT 2)": "compiles no sources of its own",
            f"kiln_add_shards(app SOURCE {source} COUNT 0)": "from 1 to 4096, not '0'",
            f"kiln_add_shards(app SOURCE {source} COUNT 4097)": "from 1 to 4096, not '4097'",
            "kiln_add_shards(app SOURCE absent.cpp COUNT 2)": "there is no file 'absent.cpp'",
            f"kiln_add_shards(sharded SOURCE {source} COUNT 3)": "'sharded' already has shards",
            "kiln_add_shards(app SOURCE ../device_modules/own.hip COUNT 2)": "is in no language",
            "kiln_enable_device_import(app tiles.cppm)": "takes <target> [MODULES <file>...]",
            "kiln_enable_device_import(app MODULES absent.cppm)": "there is no file 'absent.cppm'",
            f"kiln_enable_device_import(app MODULES {source})": "no line of it starts with `export module`",
        }
        project = self.projects / "subdirectory/CMakeLists.txt"
        start = project.read_text()
        command = self.configure("subdirectory", f"-DKILN_FOLDER={self.copy_of_kiln()}")
        for call, text in calls.items():
            with self.subTest(call):
                project.write_text(f"{start}{call}\n")
                self.fails(*command, saying=[text])


if __name__ == "__main__":
    unittest.main()
