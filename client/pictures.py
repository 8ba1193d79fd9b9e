"""Pictures as JPEG. Pillow is imported only when one is."""

import io

import numpy as np

from ..core.errors import AffordantError, one_line


def check_jpeg_quality(quality: int | None) -> None:
    if quality is None:
        return
    if not 1 <= quality <= 100:
        raise AffordantError(f"jpeg_quality must be between 1 and 100, not {quality}")
    try:
        import PIL  # noqa: F401
    except ImportError as error:
        raise AffordantError("JPEG needs Pillow: pip install pillow") from error


def is_picture(array: np.ndarray) -> bool:
    return array.dtype == np.uint8 and array.ndim == 3 and array.shape[2] == 3


def to_jpeg(picture: np.ndarray, quality: int) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(picture).save(file, "JPEG", quality=quality)
    return file.getvalue()


def from_jpeg(name: str, data: bytes, shape: tuple[int, ...]) -> np.ndarray:
    """The size is checked before any pixel is decoded, as a small file can claim a vast one."""
    from PIL.JpegImagePlugin import JpegImageFile

    try:
        with JpegImageFile(io.BytesIO(data)) as image:
            if (found := (image.height, image.width, len(image.getbands()))) != shape:
                raise AffordantError(f"{name} is a JPEG of shape {found}, not {shape}")
            return np.asarray(image)
    except (OSError, SyntaxError, ValueError) as error:  # Pillow's plugins report a wrong header as SyntaxError.
        raise AffordantError(f"{name} is not a whole JPEG file: {one_line(error)}") from error
