"""Trains, validates and exports a detector with the Ultralytics that is installed.

Usage: python driver.py JOB.json. Standard output carries one JSON event a line, and all that
Ultralytics prints goes to standard error. The other end is core/training/driver.ts.
"""

import json
import os
import sys


def open_events():
    events = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)

    def send(event, **fields):
        print(json.dumps({"event": event, **fields}), file=events, flush=True)

    return send


def best_device():
    import torch

    return "0" if torch.cuda.is_available() else "cpu"


def train(model, job, device, send):
    on_cpu = device == "cpu"
    settings = {"batch": 8 if on_cpu else 16, "workers": 0 if on_cpu else 4, **job["train"]}
    if job["model"].endswith((".yaml", ".yml")):
        # Ultralytics takes a step every 64 frames: too few for a network that starts from nothing.
        settings["nbs"] = settings["batch"]

    def report(trainer):
        score = float(trainer.metrics.get("metrics/mAP50(B)", 0))
        send("epoch", epoch=trainer.epoch + 1, epochs=trainer.epochs, map50=score)

    model.add_callback("on_model_save", report)
    model.train(**settings, **shared_settings(job, device), name=os.path.basename(job["folder"]))
    return str(model.trainer.best)


def shared_settings(job, device):
    return {
        "data": job["data"],
        "imgsz": job["imgsz"],
        "device": device,
        "project": os.path.dirname(job["folder"]),
        "exist_ok": True,
        "plots": False,
    }


def validate(model, job, device):
    box = model.val(**shared_settings(job, device), name=os.path.basename(job["folder"])).box
    classes = [
        {"name": model.names[int(class_id)], "map50": float(loose), "map50_95": float(strict)}
        for class_id, loose, strict in zip(box.ap_class_index, box.ap50, box.ap)
    ]
    return {"map50": float(box.map50), "map50_95": float(box.map), "classes": classes}


def export(model, job):
    # The file gets passed around, and would otherwise name a folder of this computer.
    model.model.args["data"] = ""
    settings = {"imgsz": job["imgsz"], "opset": 12, "simplify": False, "device": "cpu"}
    return str(model.export(format="onnx", **settings))


def main(job_file):
    send = open_events()
    with open(job_file, encoding="utf-8") as file:
        job = json.load(file)
    try:
        import ultralytics
        import onnx  # Only the export needs it, but that may be hours away.
    except ModuleNotFoundError as error:
        send("missing", module=error.name)
        return 1

    try:
        device = job.get("device") or best_device()
        send("started", ultralytics=ultralytics.__version__, device=device)
        weights = job["model"]
        if "train" in job:
            weights = train(ultralytics.YOLO(weights, task="detect"), job, device, send)

        send("stage", stage="validate")
        model = ultralytics.YOLO(weights)
        job["imgsz"] = job["imgsz"] or model.overrides.get("imgsz", 640)
        metrics = validate(model, job, device)

        send("stage", stage="export")
        exported = export(ultralytics.YOLO(weights), job)
        send("done", weights=weights, onnx=exported, metrics=metrics)
    except Exception as error:
        send("failed", message=f"{type(error).__name__}: {error}")
        raise
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
