"""For each kernel: random operands on the GPU, the right result, and PyTorch's way to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import torch  # type: ignore[import-not-found]
import torch.nn.attention  # type: ignore[import-not-found]


@dataclass(frozen=True)
class Job:
    """`kernel(*inputs, out, *sizes)` must bring `out` within `tolerance`, as a share of the largest value."""

    kernel: str
    inputs: tuple[torch.Tensor, ...]
    sizes: tuple[int, ...]
    expected: torch.Tensor
    in_torch: Callable[[torch.Tensor], object] | None = None  # Gives the same, in its argument if it can.
    tolerance: float = 0
    operations: int = 0  # Of a kernel that is bound by arithmetic.
    has_twins: bool = True  # Not at a size that they do not take.


def random(*shape: int) -> torch.Tensor:
    return torch.randn(shape, device="cuda")


def random_bytes(count: int, low: int = 0, high: int = 256) -> torch.Tensor:
    return torch.randint(low, high, (count,), dtype=torch.uint8, device="cuda")


def swap_last_modes(kernel: str, *shape: int) -> Job:
    x = random(*shape)
    return Job(kernel, (x,), shape, x.mT.contiguous(), lambda out: out.copy_(x.mT))


def stencil(rows: int, columns: int) -> Job:
    x = random(rows, columns)
    expected = -4 * x
    expected[1:] += x[:-1]
    expected[:-1] += x[1:]
    expected[:, 1:] += x[:, :-1]
    expected[:, :-1] += x[:, 1:]
    return Job("stencil", (x,), (rows, columns), expected, tolerance=1e-6)


def transpose(rows: int, columns: int) -> Job:
    return swap_last_modes("transpose", rows, columns)


def nchw_to_nhwc(images: int, channels: int, pixels: int) -> Job:
    return swap_last_modes("nchw_to_nhwc", images, channels, pixels)


def dequantised(codes: torch.Tensor, values: list[float], scales: torch.Tensor, group: int) -> torch.Tensor:
    pairs = torch.tensor([[low, high] for high in values for low in values], device="cuda")
    weights = pairs[codes.int()].flatten()
    weights.resize_(len(scales), group)
    return weights.mul_(scales[:, None]).half().flatten()


def dequantise_int4(count: int) -> Job:
    codes, scales = random_bytes(-(-count // 2)), random(-(-count // 128)).half()
    expected = dequantised(codes, [float((code ^ 8) - 8) for code in range(16)], scales.float(), 128)
    return Job("dequantise_int4", (codes, scales), (count,), expected[:count])


def dequantise_mxfp4(count: int) -> Job:
    codes, scales = random_bytes(-(-count // 2)), random_bytes(-(-count // 32), 115, 135)
    e2m1 = [sign * value for sign in (1, -1) for value in (0, 0.5, 1, 1.5, 2, 3, 4, 6)]
    expected = dequantised(codes, e2m1, scales.view(torch.float8_e8m0fnu).float(), 32)
    return Job("dequantise_mxfp4", (codes, scales), (count,), expected[:count])


def softmax(rows: int, columns: int) -> Job:
    x = random(rows, columns)
    expected = torch.cat([part.double().softmax(1).float() for part in x.chunk(16)])
    return Job("softmax", (x,), (rows, columns), expected, lambda out: torch.softmax(x, 1, out=out), 1e-5)


def sgemm(m: int, n: int, k: int) -> Job:
    torch.set_float32_matmul_precision("highest")  # No TF32.
    a, b = random(m, k), random(k, n)
    expected = (a.double() @ b.double()).float()
    return Job(
        "sgemm", (a, b), (m, n, k), expected, lambda out: torch.matmul(a, b, out=out), 2e-5, 2 * m * n * k
    )


def gemm(m: int, n: int, k: int) -> Job:
    a, b = random(m, k).half(), random(n, k).half()

    def in_torch(out: torch.Tensor) -> object:
        return torch.matmul(a, b.T, out=out)

    return Job(
        "gemm", (a, b), (m, n, k), a @ b.T, in_torch, 2e-3, 2 * m * n * k, m % 128 == n % 128 == k % 64 == 0
    )


def hopper_gemm(m: int, n: int, k: int) -> Job:
    return replace(gemm(m, n, k), kernel="hopper_gemm", has_twins=False)


def hopper_gemm_bf16(m: int, n: int, k: int) -> Job:
    a, b = random(m, k).bfloat16(), random(n, k).bfloat16()

    def in_torch(out: torch.Tensor) -> object:
        return torch.matmul(a, b.T, out=out)

    return Job("hopper_gemm_bf16", (a, b), (m, n, k), a @ b.T, in_torch, 1e-2, 2 * m * n * k, False)


def convolution(images: int, height: int, width: int, channels: int, outputs: int) -> Job:
    torch.backends.cudnn.benchmark = True
    x, filters = random(images, height, width, channels).half(), random(outputs, 3, 3, channels).half()

    def in_torch(_: object) -> torch.Tensor:
        nchw = torch.nn.functional.conv2d(x.permute(0, 3, 1, 2), filters.permute(0, 3, 1, 2), padding=1)
        return nchw.permute(0, 2, 3, 1)

    sizes = (images, height, width, channels, outputs)
    expected = in_torch(None).contiguous()
    return Job("convolution", (x, filters), sizes, expected, in_torch, 2e-3, 18 * x.numel() * outputs)


def attention(heads: int, length: int, is_causal: int) -> Job:
    inputs = tuple(random(1, heads, length, 128).half() for _ in "qkv")

    def in_torch(_: object) -> torch.Tensor:
        with torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.FLASH_ATTENTION):
            return torch.nn.functional.scaled_dot_product_attention(*inputs, is_causal=bool(is_causal))

    operations = 4 * heads * length**2 * 128 // (1 + is_causal)
    expected = in_torch(None).contiguous()
    return Job("attention", inputs, (heads, length, is_causal), expected, in_torch, 4e-3, operations)


def max_pool(images: int, height: int, width: int, channels: int, step: int) -> Job:
    x = random(images, height, width, channels)
    expected = torch.nn.functional.max_pool2d(x.permute(0, 3, 1, 2), 3, step, 1).permute(0, 2, 3, 1)
    return Job("max_pool", (x,), (images, height, width, channels, step), expected.contiguous())


def paged_gather(pages: int, slots: int, width: int, tokens: int) -> Job:
    """The sequence takes nearly all of the pool, and one page in a hundred is missing."""
    pool = random(pages, slots, width).half()
    table = torch.randperm(pages, device="cuda")[: -(-tokens // slots)].int()
    table[::100] = -1
    expected = pool[table].masked_fill_(table[:, None, None] < 0, 0).flatten(0, 1)[:tokens]
    return Job("paged_gather", (pool, table), (pages, slots, width, tokens), expected)


# A friendly size, a ragged one, and one of more than 2^31 elements.
SIZES: dict[Callable[..., Job], list[tuple[int, ...]]] = {
    stencil: [(16384, 16384), (16381, 16411), (46349, 46351)],
    transpose: [(16384, 16384), (16381, 16411), (46349, 46351)],
    nchw_to_nhwc: [(256, 256, 4096), (331, 253, 3249), (1783, 3, 50176), (2617, 253, 3249)],
    dequantise_int4: [(2**30,), (2**30 - 1001,), (2**31 + 1001,)],
    dequantise_mxfp4: [(2**30,), (2**30 - 1001,), (2**31 + 1001,)],
    softmax: [(65536, 4096), (65537, 4099), (43001, 6211), (345001, 777), (524001, 4099)],
    sgemm: [(8192, 8192, 8192), (8191, 8195, 8189)],
    gemm: [(4096, 4096, 4096), (8192, 8192, 8192), (4099, 4104, 4088), (65537, 32776, 64)],
    hopper_gemm: [(4096,) * 3, (8192,) * 3, (1024,) * 3, (4099, 4104, 4088), (65537, 32776, 64)],
    hopper_gemm_bf16: [(4096,) * 3],
    convolution: [(64, 56, 56, 128, 128), (64, 28, 28, 256, 256), (37, 57, 55, 72, 200)],
    attention: [(64, 4096, 0), (64, 4096, 1), (61, 4001, 1)],
    max_pool: [(256, 112, 112, 64, 2), (331, 57, 55, 100, 1), (997, 225, 223, 3, 2)],
    paged_gather: [(32768, 16, 1024, 2**19), (20011, 24, 1000, 480001), (20011, 24, 577, 480001)],
}
