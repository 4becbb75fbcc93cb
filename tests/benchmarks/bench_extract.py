"""Features from JPEG files, beside PyTorch (bfloat16, channels last, frozen) and ONNX Runtime."""

# Peers: numpy torch torchvision timm transformers onnx onnxruntime
import os
import shutil
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import timm
import torch
import transformers
from torchvision import transforms
from torchvision.datasets import ImageFolder

from harness import Timing, data_folder, report, time_cli, time_in_window, time_peer, weights_file

FEW, MANY = 240, 960
BATCH = 8

warnings.simplefilter("ignore")


class ClassToken(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: Any) -> Any:
        return self.model(batch).pooler_output


def peer_network(backbone: str) -> tuple[Any, Any]:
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
    return ClassToken(model).eval(), transforms.Compose(steps)


def with_onnxruntime(model: Any, file: Path) -> Callable[[Any], Any]:
    """In float32, the only precision that its processor kernels have for these networks."""
    torch.onnx.export(
        model, (torch.zeros(BATCH, 3, 224, 224),), file, input_names=["x"], dynamo=False
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    session = onnxruntime.InferenceSession(file, options)
    return lambda batch: torch.from_numpy(session.run(None, {"x": batch.numpy()})[0])


def frozen(model: Any) -> Callable[[Any], Any]:
    """Freezing folds the batch normalisation. The first calls, which optimise, are not timed."""
    form = {"dtype": torch.bfloat16, "memory_format": torch.channels_last}
    example = torch.zeros(BATCH, 3, 224, 224).to(**form)
    with torch.no_grad():
        traced = torch.jit.freeze(torch.jit.trace(model.to(**form), example, check_trace=False))
        for _ in range(3):
            traced(example)
    return lambda batch: traced(batch.to(**form)).float()


def peer_features(folder: Path, network: Callable[[Any], Any], transform: Any) -> Any:
    loader = torch.utils.data.DataLoader(ImageFolder(folder, transform), batch_size=BATCH)
    with torch.inference_mode():
        return torch.cat([network(batch) for batch, _ in loader]).numpy()


def time_ours(backbone: str, folder: Path, out: Path) -> tuple[Timing, Timing]:
    """On the command line and in the window, with nothing cached."""
    cache = Path(os.environ["SHIFTLAB_CACHE"]) / "features"
    shutil.rmtree(cache)
    ours = time_cli("extract", folder, "--backbone", backbone, "--out", out, repeats=1)
    shutil.rmtree(cache)
    return ours, time_in_window("import", f"{folder}:backbone={backbone}", repeats=1)


def compare(backbone: str, scratch: Path) -> None:
    out = scratch / "features.npz"
    # A few pictures first, so that the weights are at hand.
    time_cli("extract", scratch / str(BATCH), "--backbone", backbone, "--out", out, repeats=1)
    model, transform = peer_network(backbone)
    peers = {
        "ONNX Runtime": with_onnxruntime(model, scratch / "peer.onnx"),
        "PyTorch": frozen(model),
    }
    for count, names in ((FEW, list(peers)), (MANY, ["PyTorch"])):
        folder = scratch / str(count)
        ours, window = time_ours(backbone, folder, out)
        for name in names:
            peer = time_peer(partial(peer_features, folder, peers[name], transform), repeats=1)
            a, b = np.load(out)["features"], peer.result
            cosines = (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
            agreement = f"cosine {cosines.min():.4f}"
            report(f"{backbone}, {count} pictures", ours, name, peer, agreement, window)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "cache").mkdir()
        if (weights := weights_file("resnet18").parent).exists():
            (scratch / "cache/weights").symlink_to(weights)
        os.environ["SHIFTLAB_CACHE"] = str(scratch / "cache")
        office = data_folder() / "office31"
        photos = sorted([*(office / "dslr").rglob("*.jpg"), *(office / "webcam").rglob("*.jpg")])
        for count in (BATCH, FEW, MANY):
            (folder := scratch / str(count) / "photos").mkdir(parents=True)
            for number, photo in enumerate(photos[:count]):
                shutil.copy(photo, folder / f"{number:04}.jpg")
        for backbone in ("resnet18", "resnet50", "dinov2-small"):
            compare(backbone, scratch)
