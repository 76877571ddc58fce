import io

import numpy as np
from PIL import Image, ImageSequence


def opened(picture):
    return Image.open(io.BytesIO(bytes(picture)))


def pixels_of(picture):
    return np.asarray(opened(picture).convert("RGB"))


def frames_of(picture):
    """The RGB frames of a GIF, and their delays in milliseconds."""
    frames = ImageSequence.Iterator(opened(picture))
    pairs = [(np.asarray(frame.convert("RGB")), frame.info["duration"]) for frame in frames]
    return [pixels for pixels, _ in pairs], [delay for _, delay in pairs]
