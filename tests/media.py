"""Making a recording, and scanning a code as a phone would."""

import io
import wave

import zxingcpp
from PIL import Image

SAMPLES_A_SECOND = 8000


def write_sound(file, samples):
    """A WAV file with one byte to each sample."""
    with wave.open(str(file), "wb") as sound:
        sound.setparams((1, 1, SAMPLES_A_SECOND, 0, "NONE", ""))
        sound.writeframes(samples)


def silence(seconds):
    return b"\x80" * SAMPLES_A_SECOND * seconds


def scanned(element):
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(element.screenshot())))
    return code.text
