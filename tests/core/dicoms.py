import pydicom
from pydicom import uid


def dicom(path, pixels, photometric="MONOCHROME2", compression=None, **tags):
    dataset = pydicom.Dataset()
    dataset.SOPClassUID = uid.SecondaryCaptureImageStorage
    dataset.set_pixel_data(pixels, photometric, 8 * pixels.itemsize)
    dataset.update(tags)
    if compression:
        dataset.compress(compression)
    dataset.save_as(path, enforce_file_format=True)
