"""Runs other tools' recognisers for the benchmark: a JSON request a line, and a reply to each."""

import functools
import json
import os
import shutil
import sys
import tempfile
import time

THREADS = int(sys.argv[1])


@functools.cache
def opencv():
    import cv2

    cv2.setNumThreads(THREADS)
    return cv2


@functools.cache
def image(path, alpha=False):
    import numpy

    cv2 = opencv()
    mode = cv2.IMREAD_UNCHANGED if alpha else cv2.IMREAD_COLOR
    return cv2.imdecode(numpy.fromfile(path, numpy.uint8), mode)


def found(x, y, width, height, text=""):
    return {"bbox": [float(x), float(y), float(x + width), float(y + height)], "text": text}


def opencv_template(screen, template, threshold, masked=False, **_):
    cv2 = opencv()
    mask = image(template, True)[:, :, 3].copy() if masked else None
    screen, template = image(screen), image(template)

    def work():
        scores = cv2.matchTemplate(screen, template, cv2.TM_CCOEFF_NORMED, mask=mask)
        if masked:
            scores[~(abs(scores) <= 1.01)] = 0
        _, best, _, corner = cv2.minMaxLoc(scores)
        return [found(*corner, *template.shape[1::-1])] if best >= threshold else []

    return work


def opencv_feature(screen, template, **_):
    """ORB as the task format describes it, without the checks on the geometry."""
    import numpy

    cv2 = opencv()
    screen, template = image(screen), image(template)

    def work():
        orb = cv2.ORB_create(1000, edgeThreshold=8)
        (ours, wanted), (theirs, seen) = [
            orb.detectAndCompute(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), None)
            for each in (template, screen)
        ]
        nearest = cv2.BFMatcher(cv2.NORM_HAMMING).knnMatch(wanted, seen, k=2)
        pairs = [a for a, b in nearest if a.distance < 0.75 * b.distance]
        if len(pairs) < 4:
            return []
        source = numpy.float32([ours[pair.queryIdx].pt for pair in pairs])
        target = numpy.float32([theirs[pair.trainIdx].pt for pair in pairs])
        matrix, agree = cv2.findHomography(source, target, cv2.RANSAC, 5)
        if matrix is None or agree.sum() < 4:
            return []
        middle = numpy.float32([[template.shape[1::-1]]]) / 2
        return [found(*cv2.perspectiveTransform(middle, matrix)[0, 0], 0, 0)]

    return work


@functools.cache
def maa(ocr_models):
    """MaaFramework ships no OCR models, so it is given the PP-OCRv4 files that Playproof uses."""
    from maa.controller import CustomController
    from maa.define import LoggingLevelEnum
    from maa.resource import Resource
    from maa.tasker import Tasker

    Tasker.set_stdout_level(LoggingLevelEnum.Off)
    resource = Resource()
    resource.use_cpu()
    folder = tempfile.mkdtemp(dir=os.getcwd())
    for theirs, ours in [
        ("det.onnx", "ch_PP-OCRv4_det_infer.onnx"),
        ("rec.onnx", "ch_PP-OCRv4_rec_infer.onnx"),
        ("keys.txt", "ppocr_keys_v1.txt"),
    ]:
        shutil.copy(os.path.join(ocr_models, ours), os.path.join(folder, theirs))
    resource.post_ocr_model(folder).wait()

    answers = {"connect": lambda _: True, "request_uuid": lambda _: "none"}
    controller = type("NoDevice", (CustomController,), answers)()
    controller.post_connection().wait()
    tasker = Tasker()
    tasker.bind(resource, controller)
    return tasker, resource


def maa_recognition(tasker, kind, parameters, screen):
    def work():
        detail = tasker.post_recognition(kind, parameters, screen).wait().get()
        results = detail.nodes[0].recognition.filtered_results
        return [found(*each.box, getattr(each, "text", "")) for each in results]

    return work


def maa_template(screen, template, threshold, ocr_models, **_):
    from maa.pipeline import JRecognitionType, JTemplateMatch

    tasker, resource = maa(ocr_models)
    resource.override_image(template, image(template))
    wanted = JTemplateMatch(template=[template], threshold=[threshold], order_by="Score")
    return maa_recognition(tasker, JRecognitionType.TemplateMatch, wanted, image(screen))


def maa_ocr(screen, ocr_models, **_):
    from maa.pipeline import JOCR, JRecognitionType

    return maa_recognition(maa(ocr_models)[0], JRecognitionType.OCR, JOCR(), image(screen))


@functools.cache
def rapid():
    from rapidocr import RapidOCR

    threads = "EngineConfig.onnxruntime.intra_op_num_threads"
    return RapidOCR(params={threads: THREADS, "Global.use_cls": False, "Global.log_level": "error"})


def rapidocr_ocr(screen, **_):
    reader, screen = rapid(), image(screen)

    def work():
        page = reader(screen)
        lines = zip(page.boxes, page.txts) if page.txts else []
        return [found(*box.min(0), *(box.max(0) - box.min(0)), text) for box, text in lines]

    return work


@functools.cache
def yolo(model):
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=os.getcwd())
    from ultralytics import YOLO

    return YOLO(model, task="detect")


def ultralytics_yolo(screen, model, conf, iou, **_):
    detector, screen = yolo(model), image(screen)

    def work():
        (result,) = detector.predict(screen, conf=conf, iou=iou, verbose=False, device="cpu")
        rows = zip(result.boxes.xyxy.tolist(), result.boxes.cls.tolist())
        return [{"bbox": box, "text": result.names[int(kind)]} for box, kind in rows]

    return work


def main():
    # The peers print as they please, so replies get a channel of their own.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for line in sys.stdin:
        request = json.loads(line)
        try:
            work = globals()[request["job"]](**request)
            started = time.perf_counter()
            results = work()
            reply = {"ms": (time.perf_counter() - started) * 1000, "results": results}
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), file=replies, flush=True)


main()
