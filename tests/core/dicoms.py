import imagecodecs
import pydicom
from pydicom import uid

ENCODERS = {
    uid.JPEG2000Lossless: lambda pixels: imagecodecs.jpeg2k_encode(pixels, codecformat="J2K"),
    uid.JPEGLSLossless: imagecodecs.jpegls_encode,
}


def dicom(path, pixels, photometric="MONOCHROME2", compression=None, **tags):
    dataset = pydicom.Dataset()
    dataset.SOPClassUID = uid.SecondaryCaptureImageStorage
    dataset.set_pixel_data(pixels, photometric, 8 * pixels.itemsize)
    dataset.update(tags)
    if compression in ENCODERS:
        dataset.file_meta.TransferSyntaxUID = compression
        dataset.PixelData = pydicom.encaps.encapsulate([bytes(ENCODERS[compression](pixels))])
    elif compression:
        dataset.compress(compression)
    dataset.save_as(path, enforce_file_format=True)
