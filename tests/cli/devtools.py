"""Drives a headless Chromium, with WebGL 2 and WebGPU in software, through its DevTools pipe."""
import json
import os
import select
import subprocess


class Chromium:
    def __init__(self, profile):
        (its_input, self.writer), (self.reader, its_output) = os.pipe(), os.pipe()
        flags = ["--headless", "--disable-quic", "--no-first-run", "--disable-sync", "--disable-background-networking",
                 "--disable-component-update", "--remote-debugging-pipe", "--use-angle=swiftshader",
                 "--enable-unsafe-swiftshader", "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader",
                 f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # Chromium expects the pipe on descriptors 3 and 4.
        command = ["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", *flags]
        self.process = subprocess.Popen(command, stdin=its_input, stdout=its_output, stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self.pending, self.events, self.serial, self.session = bytearray(), [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        os.close(self.writer)
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            os.close(self.reader)

    def receive(self):
        while (end := self.pending.find(0)) < 0:
            assert select.select([self.reader], [], [], 300)[0], "Chromium does not answer"
            more = os.read(self.reader, 1 << 20)
            assert more, "Chromium has ended"
            self.pending += more
        message = json.loads(self.pending[:end])
        del self.pending[:end + 1]
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.serial += 1
        request = {"id": self.serial, "method": method, "params": params, **self.session}
        with open(self.writer, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.serial:
            pass
        assert "error" not in message, message
        return message["result"]

    def events_of(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.events_of("Page.loadEventFired"):
            self.receive()

    def run(self, body):
        """What the body of an async function returns."""
        result = self.call("Runtime.evaluate", expression="(async () => {%s})()" % body, awaitPromise=True,
                           returnByValue=True)
        assert "exceptionDetails" not in result, result["result"].get("description")
        return result["result"].get("value")

    def mouse(self, kind, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, **more)

    def click(self, x, y, button="left"):
        self.mouse("Moved", x, y)
        for kind in ("Pressed", "Released"):
            self.mouse(kind, x, y, button=button, clickCount=1)
