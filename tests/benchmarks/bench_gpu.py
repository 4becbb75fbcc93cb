"""The GPU's features and losses against the CPU's, and Deep LogCORAL beside PyTorch in bfloat16.

It needs `./run cuda` and an NVIDIA GPU, and does nothing without one.
"""

# Peers: numpy torch torchvision timm safetensors
import itertools
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from safetensors.torch import load_file
from torch import nn
from torchvision.datasets import ImageFolder
from torchvision.transforms import v2

from harness import chosen, data_folder, report, time_cli, time_peer, weights_file

AMAZON, WEBCAM, DSLR = (
    data_folder() / "office31" / d / "images" for d in ("amazon", "webcam", "dslr")
)
STEPS = 1000
BATCH = 32
CPU, EXACT_GPU = (["--device", device, "--precision", "float32"] for device in ("cpu", "cuda"))
GPU = ["--device", "cuda"]


def compare_features(backbone: str, scratch: Path) -> None:
    def features(where: list[str]) -> Any:
        out = scratch / "features.npz"
        time_cli("extract", DSLR, "--backbone", backbone, "--out", out, *where, repeats=1)
        rows = np.load(out)["features"]
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    reference = features(CPU)
    exact, rounded = ((reference * features(where)).sum(1).min() for where in (EXACT_GPU, GPU))
    print(f"{backbone}: lowest cosine {exact:.6f} in float32, {rounded:.4f} in bfloat16")


def logcoral(source: Path, target: Path, backbone: str, **settings: object) -> list[object]:
    task = ["--source", source, "--target", target, "--backbone", "colour-histogram"]
    every = {"backbone": backbone, "depth": "all", **settings}
    sets = [f"--set=deep-logcoral.{key}={value}" for key, value in every.items()]
    return ["run", *task, "--method", "deep-logcoral", *sets]


def compare_losses() -> None:
    def losses(where: list[str]) -> Any:
        result = time_cli(*logcoral(DSLR, WEBCAM, "resnet18", steps=10), *where, repeats=1).result
        return np.array(list(result["runs"][0]["losses"].values()))

    reference = losses(CPU)
    exact, rounded = (np.abs(losses(where) / reference - 1).max() for where in (EXACT_GPU, GPU))
    print(f"losses at step 10: relative gap {exact:.1e} in float32, {rounded:.1e} in bfloat16")


class LogCoral:
    """The losses of docs/methods/logcoral.md, with their running averages."""

    def __init__(self) -> None:
        self.running: dict[int, list[Any]] = {}

    def statistics(self, side: int, hidden: Any, logits: Any) -> list[Any]:
        own = [torch.cov(logits.double().T), hidden.mean(0), hidden.var(0, correction=0).sum()]
        if side in self.running:
            own = [0.1 * new + 0.9 * old for new, old in zip(own, self.running[side], strict=True)]
        self.running[side] = [each.detach() for each in own]
        return own

    def __call__(self, hidden: Any, logits: Any) -> Any:
        parts = enumerate(zip(hidden.chunk(2), logits.chunk(2), strict=True))
        (cs, ms, vs), (ct, mt, vt) = (self.statistics(side, *part) for side, part in parts)
        # Small eigendecompositions are faster on the CPU.
        values, vectors = torch.linalg.eigh(torch.stack([cs, ct]).cpu() + 1e-3 * torch.eye(len(cs)))
        logs = vectors * values.log().unsqueeze(1) @ vectors.mT
        gap = (ms - mt).square().sum()
        covariances = (logs[0] - logs[1]).square().sum() / (4 * len(cs))
        return 8 * covariances.to(gap) + 15 * gap / (vs + vt + gap / 2)


def batches(folder: Path, transform: Any, count: int | None) -> Iterator[Any]:
    """Bytes, which the GPU standardises. With a count, that many random ones."""
    pictures = ImageFolder(folder, v2.Compose([*transform, v2.PILToTensor()]))
    draws = (
        None if count is None else torch.utils.data.RandomSampler(pictures, False, count * BATCH)
    )
    workers = max(len(os.sched_getaffinity(0)) // 2 - 1, 1)
    return iter(
        torch.utils.data.DataLoader(
            pictures, BATCH, sampler=draws, num_workers=workers, pin_memory=True
        )
    )


def peer_accuracy(weights: Path) -> float:
    trunk = timm.create_model("resnet50", num_classes=0)
    trunk.load_state_dict(load_file(weights), strict=False)
    trunk = trunk.cuda().to(memory_format=torch.channels_last).eval()
    hidden, output = nn.Linear(2048, 256).cuda(), nn.Linear(256, 31).cuda()
    pixel = (timm.data.IMAGENET_DEFAULT_MEAN, timm.data.IMAGENET_DEFAULT_STD)
    mean, deviation = (255 * torch.tensor(each).cuda().view(3, 1, 1) for each in pixel)

    def features(*parts: Any) -> Any:
        x = torch.cat([part.cuda(non_blocking=True) for part in parts])
        with torch.autocast("cuda", torch.bfloat16):
            return trunk(((x - mean) / deviation).to(memory_format=torch.channels_last)).float()

    bicubic = v2.InterpolationMode.BICUBIC
    crops = [v2.RandomResizedCrop(224, (0.55, 0.9), (1, 1), bicubic), v2.RandomHorizontalFlip()]
    source, target = (batches(folder, crops, STEPS + 4) for folder in (AMAZON, WEBCAM))
    with torch.no_grad():
        sample = torch.cat([features(x) for x, _ in itertools.islice(source, 4)])
    centre, scale = sample.mean(0), sample.var(0).mean().rsqrt()

    heads = [*hidden.parameters(), *output.parameters()]
    groups = [{"params": heads}, {"params": trunk.parameters(), "lr": 0.001}]
    optimiser = torch.optim.SGD(groups, lr=0.01, momentum=0.9, weight_decay=5e-4, fused=True)
    schedule = torch.optim.lr_scheduler.StepLR(optimiser, STEPS // 5, 0.5)
    domain_loss = LogCoral()
    for step, ((xs, labels), (xt, _)) in enumerate(zip(source, target, strict=False)):
        units = hidden((features(xs, xt) - centre) * scale).relu()
        logits = output(nn.functional.dropout(units))
        loss = nn.functional.cross_entropy(logits[:BATCH], labels.cuda(non_blocking=True))
        optimiser.zero_grad()
        (loss + min(1, 2 * (step + 1) / STEPS) * domain_loss(units, logits)).backward()
        optimiser.step()
        schedule.step()

    with torch.no_grad():
        hits = [
            output(hidden((features(x) - centre) * scale).relu()).argmax(1).cpu() == y
            for x, y in batches(WEBCAM, [v2.Resize(235, bicubic), v2.CenterCrop(224)], None)
        ]
    return float(100 * torch.cat(hits).float().mean())


def compare_training() -> None:
    ours = time_cli(*logcoral(AMAZON, WEBCAM, "resnet50", steps=STEPS), *GPU, repeats=1)
    torch.backends.cudnn.benchmark = True
    peer = time_peer(lambda: peer_accuracy(weights_file("resnet50")), repeats=1)
    accuracy = ours.result["summary"]["deep-logcoral"]["accuracy"]
    work = f"Deep LogCORAL through a ResNet-50, {STEPS} steps"
    report(work, ours, "PyTorch", peer, f"accuracy {accuracy:.1f} and {peer.result:.1f}")


if __name__ == "__main__" and torch.cuda.is_available():
    print(torch.cuda.get_device_name())
    with tempfile.TemporaryDirectory() as name:
        for each in chosen(["resnet18", "resnet50", "dinov2-small"]):
            compare_features(each, Path(name))
        if chosen(["losses"]):
            compare_losses()
    if chosen(["training"]):
        compare_training()
