"""Checks and times the example kernels and their twins, and prints the tables of docs/kernels.md.

It needs what `bench/kernels/build` makes, PyTorch, and the CUDA toolkit's tools.
"""

import csv
import ctypes
import random
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch  # type: ignore[import-not-found]
from against_unfold import check_im2col
from jobs import SIZES, Job

ROOT = Path(__file__).resolve().parents[2]
BUILT = ROOT / "build/bench"
VERSIONS = ("example", "by_hand", "with_cute")
REPEATS = 41
HEAD_START = 200_000  # Idle cycles of the GPU, in which the host gets ahead of even the shortest kernel.

# Nsight Compute's counters of shared memory.
LOADS = "smsp__inst_executed_op_shared_ld.sum"
LOAD_PASSES = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum"
STORE_PASSES = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum"
MOST_STRAY_PASSES = 8

Run = Callable[[], object]


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if result.returncode != 0:
        raise SystemExit(f"{result.stdout}{' '.join(map(str, command))} failed")
    return result.stdout


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def launchers(job: Job, out: torch.Tensor) -> dict[str, Run]:
    """The function `VERSION::KERNEL` of each library that has one, bound to the job's operands."""
    size_type = (
        ctypes.c_int if job.operations or job.kernel in ("max_pool", "paged_gather") else ctypes.c_longlong
    )
    arguments = [*(ctypes.c_void_p(x.data_ptr()) for x in (*job.inputs, out)), *map(size_type, job.sizes)]
    found: dict[str, Run] = {}
    for version in VERSIONS if job.has_twins else VERSIONS[:1]:
        library = BUILT / ("hopper.so" if job.kernel.startswith("hopper") else f"{version}.so")
        mangled = rf"_ZN\d+{version}\d+{job.kernel}E\w+"
        for symbol in re.findall(mangled, output_of("nm", "--dynamic", library)):
            found[version] = partial(ctypes.CDLL(library)[symbol], *arguments)
    return found


def check(job: Job, version: str, run: Run, out: torch.Tensor) -> None:
    out.fill_(torch.nan)
    given = run()
    out = given if isinstance(given, torch.Tensor) and given.shape == out.shape else out
    if not (out - job.expected).abs_().max() <= job.tolerance * job.expected.max():
        raise SystemExit(f"{job.kernel} {job.sizes} is wrong in {version}")


def median_milliseconds(runs: dict[str, Run]) -> dict[str, float]:
    """The versions take turns in a new order each time, since the clock depends on the power just drawn."""
    events: dict[str, list[tuple[torch.cuda.Event, torch.cuda.Event]]] = {name: [] for name in runs}
    for repeat in range(REPEATS):
        for name, run in random.Random(repeat).sample(list(runs.items()), len(runs)):
            start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
            torch.cuda._sleep(HEAD_START)
            run()  # Not timed: it leaves the cache and the clock as this version does.
            start.record()
            run()
            stop.record()
            events[name].append((start, stop))
    torch.cuda.synchronize()
    return {name: statistics.median(a.elapsed_time(b) for a, b in pairs) for name, pairs in events.items()}


def measure(job: Job) -> None:
    out = torch.empty_like(job.expected)
    runs = launchers(job, out)
    if job.in_torch:
        runs["torch"] = partial(job.in_torch, out)
    for version, run in runs.items():
        check(job, version, run, out)

    # A copy that reads and writes as many bytes in all as the kernel does.
    source = torch.randn(sum(x.nbytes for x in (*job.inputs, out)) // 8, device="cuda")
    times = median_milliseconds({**runs, "copy": partial(torch.empty_like(source).copy_, source)})
    ours = times["example"]
    print_row(
        job.kernel,
        " x ".join(map(str, job.sizes)),
        f"{ours:.3f}",
        *(f"{ours / times[name]:.3f}" if name in times else "" for name in ("by_hand", "with_cute", "torch")),
        f"{job.operations / ours / 1e9:.0f} TFLOP/s"
        if job.operations
        else f"{times['copy'] / ours:.0%} of {2 * source.nbytes / times['copy'] / 1e9:.2f}",
    )


def profile(program: str, *metrics: str) -> tuple[str, list[dict[str, int]]]:
    """What the program prints, and the counters of each kernel that it launches."""
    options = ("--csv", "--clock-control=none", "--metrics", ",".join(metrics))
    report = output_of("ncu", *options, BUILT / program)
    launches: dict[str, dict[str, int]] = {}
    for row in csv.DictReader(line for line in report.splitlines() if line.startswith('"')):
        count = round(float(row["Metric Value"].replace(",", "")))
        launches.setdefault(row["ID"], {})[row["Metric Name"]] = count
    return report, list(launches.values())


def compare_bank_conflicts() -> None:
    report, launches = profile("bank_conflicts", LOAD_PASSES, LOADS)
    predictions = re.findall(r"predicted (\d+) for (.*)", report)
    print_row("layout", "bank_conflicts", "wavefronts", "loads")
    for (predicted, name), counted in zip(predictions, launches, strict=True):
        print_row(name, predicted, counted[LOAD_PASSES], counted[LOADS])
        if counted[LOAD_PASSES] != int(predicted) * counted[LOADS]:
            raise SystemExit(f"bank_conflicts disagrees with the counters for {name}")


def compare_staging() -> None:
    """The counter of loads also takes in a few passes that no instruction explains."""
    metrics = (STORE_PASSES, LOAD_PASSES)
    report, launches = profile("staging", *metrics)
    predictions = re.findall(r"predicted (\d+) (\d+) for (.*)", report)
    print_row("predicted, counted", "store", "load")
    agrees = True
    for (*predicted, name), counted in zip(predictions, launches, strict=True):
        pairs = [(int(ours), counted[metric]) for ours, metric in zip(predicted, metrics, strict=True)]
        print_row(name, *(f"{ours}, {theirs}" for ours, theirs in pairs))
        agrees &= all(ours <= theirs <= ours + MOST_STRAY_PASSES for ours, theirs in pairs)
    if not agrees:
        raise SystemExit("shared_access disagrees with the counters")


def main() -> None:
    print(
        output_of("nvidia-smi", "--query-gpu=name,driver_version", "--format=csv,noheader"), torch.__version__
    )
    print_row("kernel", "size", "ms", "/ by hand", "/ CuTe", "/ PyTorch", "share of a copy's TB/s")
    for make_job, sizes in SIZES.items():
        for size in sizes:
            measure(make_job(*size))
            torch.cuda.empty_cache()

    check_im2col(BUILT / "im2col.so")
    libraries = ("--ours", BUILT / "example.so", "--twins", BUILT / "by_hand.so")
    print(output_of(sys.executable, ROOT / "test/runners/registers.py", "CUDA", *libraries))
    for tool in ("memcheck", "racecheck", "initcheck", "synccheck"):
        for source in sorted([*ROOT.glob("examples/kernels/*.hip"), *ROOT.glob("examples/kernels/*.cu")]):
            output_of("compute-sanitizer", "--tool", tool, "--error-exitcode=1", BUILT / source.stem)
        print(tool, "finds nothing", flush=True)
    compare_bank_conflicts()
    compare_staging()
    print(output_of(BUILT / "divide"))


if __name__ == "__main__":
    main()
