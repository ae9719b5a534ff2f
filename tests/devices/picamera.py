"""A stand-in for picamera2, and the sensor modes of two Pi cameras."""

import os

import numpy as np


def mode(size, crop_width, depth=10):
    return {"size": size, "crop_limits": (0, 0, crop_width, 0), "bit_depth": depth}


MODULE_3 = [mode((1536, 864), 3072), mode((2304, 1296), 4608), mode((4608, 2592), 4608)]
MODULE_2 = [
    mode((640, 480), 1280),
    mode((1640, 1232), 3280, 8),
    mode((1640, 1232), 3280),
    mode((1920, 1080), 1920),
]


class FakePicamera2:
    """Behaves as picamera2 is documented to, where the station relies on it."""

    sensor_modes = MODULE_3
    given_format = "RGB888"
    frozen = False
    camera_controls = dict.fromkeys(["AfMode", "LensPosition", "AeFlickerMode", "AeFlickerPeriod"])

    listed = [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}]
    fault = None

    def __init__(self, number):
        self.calls = []
        self.controls = {}
        reading, self.notifyme_w = os.pipe()
        self.notifymeread = os.fdopen(reading, "rb")
        type(self).pipe = self.notifyme_w
        if self.fault:
            raise RuntimeError("Camera __init__ sequence did not complete.") from self.fault
        self.notifymeread.close()
        os.close(self.notifyme_w)
        type(self).calls = self.calls
        type(self).controls = self.controls

    @classmethod
    def global_camera_info(cls):
        return cls.listed

    def create_video_configuration(self, main, sensor, buffer_count):
        return {"main": main, "sensor": sensor}

    def configure(self, configuration):
        type(self).configuration = configuration

    def camera_configuration(self):
        return {"main": {"format": self.given_format}}

    def set_controls(self, controls):
        assert controls.keys() <= self.camera_controls.keys()
        self.controls |= controls

    def capture_array(self, name, wait):
        if self.frozen:
            raise TimeoutError
        red = {"RGB888": (0, 0, 255), "XBGR8888": (255, 0, 0, 255)}[self.given_format]
        return np.full((2, 2, len(red)), red, np.uint8)

    def __getattr__(self, name):
        return lambda: self.calls.append(name)
