"""Stands in for Ultralytics under the real driver. The model's name chooses what goes wrong."""

import json
import os
import shutil
import threading
from types import SimpleNamespace

__version__ = "0.0"


class YOLO:
    names = {0: "gloom"}
    model = SimpleNamespace(args={})
    overrides = {"imgsz": 320}

    def __init__(self, model, task=None):
        self.file = model

    def add_callback(self, _event, callback):
        self.on_epoch = callback

    def train(self, **settings):
        print("chatter", os.getpid(), flush=True)
        if self.file == "fails.pt":
            raise RuntimeError("out of memory")
        best = os.path.join(settings["project"], settings["name"], "weights", "best.pt")
        self.trainer = SimpleNamespace(epoch=0, epochs=settings["epochs"], metrics={}, best=best)
        self.on_epoch(self.trainer)
        if self.file == "endless.pt":
            threading.Event().wait()
        os.makedirs(os.path.dirname(best))
        with open(best, "w", encoding="utf-8") as file:
            json.dump(settings, file)

    def val(self, **_settings):
        score = float(os.environ.get("FAKE_SCORE", "0.75"))
        box = SimpleNamespace(ap_class_index=[0], ap50=[score], ap=[0.5], map50=score, map=0.5)
        return SimpleNamespace(box=box)

    def export(self, **_settings):
        return shutil.copy(os.environ["FAKE_EXPORT"], self.file[:-3] + ".onnx")
