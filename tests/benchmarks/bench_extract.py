"""Features from JPEG files, beside a stock PyTorch loop: timm, a DataLoader and float32."""

# Peers: numpy torch torchvision timm transformers
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
import transformers
from torchvision import transforms
from torchvision.datasets import ImageFolder

from harness import data_folder, report, time_cli, time_in_window, time_peer

PICTURES = 240


def peer_network(backbone: str) -> tuple[Callable[[Any], Any], Any]:
    if backbone.startswith("resnet"):
        model = timm.create_model(f"{backbone}.a1_in1k", pretrained=True, num_classes=0).eval()
        return model, timm.data.create_transform(**timm.data.resolve_model_data_config(model))
    model = transformers.AutoModel.from_pretrained(f"facebook/{backbone}").eval()
    steps = [
        transforms.Resize(256, transforms.InterpolationMode.BICUBIC),
        transforms.CenterCrop(224),
        transforms.ToTensor(),
        transforms.Normalize(timm.data.IMAGENET_DEFAULT_MEAN, timm.data.IMAGENET_DEFAULT_STD),
    ]
    return (lambda batch: model(batch).pooler_output), transforms.Compose(steps)


def peer_features(folder: Path, network: Callable[[Any], Any], transform: Any) -> Any:
    loader = torch.utils.data.DataLoader(ImageFolder(folder, transform), batch_size=16)
    with torch.inference_mode():
        return torch.cat([network(batch) for batch, _ in loader]).numpy()


def compare(backbone: str, scratch: Path) -> None:
    out = scratch / "features.npz"
    # One picture first, so that the weights are at hand and the features are not.
    time_cli("extract", scratch / "one", "--backbone", backbone, "--out", out, repeats=1)
    ours = time_cli("extract", scratch / "all", "--backbone", backbone, "--out", out, repeats=1)
    peer = time_peer(partial(peer_features, scratch / "all", *peer_network(backbone)), repeats=1)
    a, b = np.load(out)["features"], peer.result
    cosines = (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
    shutil.rmtree(scratch / "cache/features")
    window = time_in_window("import", f"{scratch / 'all'}:backbone={backbone}", repeats=1)
    agreement = f"cosine {cosines.min():.4f}"
    report(f"{backbone}, {PICTURES} pictures", ours, "PyTorch", peer, agreement, window)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["SHIFTLAB_CACHE"] = str(scratch / "cache")
        photos = sorted((data_folder() / "office31/dslr").rglob("*.jpg"))
        for folder, chosen in (("one", photos[-1:]), ("all", photos[:PICTURES])):
            (scratch / folder / "photos").mkdir(parents=True)
            for number, photo in enumerate(chosen):
                shutil.copy(photo, scratch / folder / "photos" / f"{number:04}.jpg")
        for backbone in ("resnet18", "resnet50", "dinov2-small"):
            compare(backbone, scratch)
