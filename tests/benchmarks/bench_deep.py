"""Deep CORAL, beside PyTorch with the same network and steps, and a trunk in bfloat16."""

# Peers: numpy scipy scikit-learn torch torchvision timm
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import timm
import torch
from torchvision.datasets import ImageFolder

from harness import data_folder, report, time_cli, time_peer, time_window
from reference import SURF_DOMAINS, load_surf

PICTURE_STEPS = 30


def train(
    trunk: Any, width: int, classes: int, steps: int, draw: Callable[[], tuple[Any, Any, Any]]
) -> Any:
    nn = torch.nn
    head = nn.Sequential(nn.Linear(width, 256), nn.ReLU(), nn.Dropout(), nn.Linear(256, classes))
    learning = [p for p in trunk.parameters() if p.requires_grad]
    groups = [{"params": head.parameters()}, {"params": learning, "lr": 0.001}]
    optimiser = torch.optim.SGD(groups, lr=0.01, momentum=0.9, weight_decay=5e-4)
    schedule = torch.optim.lr_scheduler.StepLR(optimiser, steps // 5, 0.5)
    for _ in range(steps):
        source, labels, target = draw()
        ours, theirs = head(trunk(torch.cat([source, target]))).split([len(source), len(target)])
        gap = (torch.cov(ours.T) - torch.cov(theirs.T)).square().sum() / (4 * classes**2)
        optimiser.zero_grad()
        (nn.functional.cross_entropy(ours, labels) + gap).backward()
        optimiser.step()
        schedule.step()
    return nn.Sequential(trunk, head).eval().requires_grad_(False)


def on_features() -> float:
    loaded = map(load_surf, SURF_DOMAINS)
    domains = [(torch.tensor(x).float(), torch.tensor(y)) for x, y in loaded]

    def accuracy(xs: Any, ys: Any, xt: Any, yt: Any) -> float:
        def draw() -> tuple[Any, Any, Any]:
            rows = torch.randint(len(xs), (64,))
            return xs[rows], ys[rows], xt[torch.randint(len(xt), (64,))]

        network = train(torch.nn.Identity(), xs.shape[1], 10, 300, draw)
        return float(100 * (network(xt).argmax(1) == yt).float().mean())

    return float(np.mean([accuracy(*s, *t) for s, t in itertools.permutations(domains, 2)]))


def endless(folder: Any) -> Iterator[Any]:
    while True:
        yield from torch.utils.data.DataLoader(folder, 32, shuffle=True, drop_last=True)


class Standardised(torch.nn.Module):
    """A trunk whose features are centred and scaled as those of its first batch are."""

    def __init__(self, trunk: Any) -> None:
        super().__init__()
        self.trunk = trunk.to(memory_format=torch.channels_last)
        self.first: Any = None

    def forward(self, pictures: Any) -> Any:
        with torch.autocast("cpu", torch.bfloat16):
            features = self.trunk(pictures.to(memory_format=torch.channels_last)).float()
        if self.first is None:
            self.first = features.detach()
        return (features - self.first.mean(0)) * self.first.var(0).mean().rsqrt()


def on_pictures(trunk: Any, folders: list[Any]) -> float:
    config = timm.data.resolve_model_data_config(trunk)
    cropped = timm.data.create_transform(**config, is_training=True, scale=(0.6, 1), color_jitter=0)
    source, target = (endless(ImageFolder(folder, cropped)) for folder in folders)
    network = train(
        Standardised(trunk), 512, 31, PICTURE_STEPS, lambda: (*next(source), next(target)[0])
    )
    test = ImageFolder(folders[1], timm.data.create_transform(**config))
    hits = [network(x).argmax(1) == y for x, y in torch.utils.data.DataLoader(test, 32)]
    return float(100 * torch.cat(hits).float().mean())


def compare(work: str, arguments: list[object], peer_work: Callable[[], float]) -> None:
    ours = time_cli(*arguments, "--method", "deep-coral", repeats=1)
    window = time_window(*arguments, "--method", "deep-coral", repeats=1)
    peer = time_peer(peer_work, repeats=1)
    accuracy = ours.result["summary"]["deep-coral"]["accuracy"]
    report(work, ours, "PyTorch", peer, f"accuracy {accuracy:.1f} and {peer.result:.1f}", window)


if __name__ == "__main__":
    files = sorted((data_folder() / "office-caltech10-surf").glob("*_SURF_L10.mat"))
    compare("12 SURF tasks", ["benchmark", *files, "--preprocess", "histogram"], on_features)

    resnet = timm.create_model("resnet18.a1_in1k", pretrained=True, num_classes=0).eval()
    resnet.requires_grad_(False).layer4.requires_grad_(True)
    pair = [data_folder() / "office31" / domain / "images" for domain in ("webcam", "dslr")]
    settings = ["--set=deep-coral.depth=last-stage", f"--set=deep-coral.steps={PICTURE_STEPS}"]
    compare(
        f"ResNet-18's last stage, {PICTURE_STEPS} steps",
        ["run", "--source", pair[0], "--target", pair[1], *settings],
        lambda: on_pictures(resnet, pair),
    )
