"""Times the page in Chromium: page_bench.py NATIVE_PROGRAM PAGE [SCENE...]

It reports how long loading takes and, for each built-in scene, the longest task while the scene opens, while
a thing in it is moved, and while it plays. OpenGL's drawing is left out, since without a GPU it would take
the page's own processor.
"""

import statistics
import subprocess
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

WITHOUT_DRAWING = """
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced"])
  WebGL2RenderingContext.prototype[name] = () => {};
"""

LONGEST_TASKS = """return (async () => {
  const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
  const longest = async (work) => {
    let most = 0;
    const observer = new PerformanceObserver((list) => {
      for (const task of list.getEntries()) most = Math.max(most, task.duration);
    });
    observer.observe({type: "longtask"});
    await work();
    await pause(100);
    observer.disconnect();
    return most;
  };
  const key = (key) => picture.dispatchEvent(new KeyboardEvent("keydown", {key}));
  const opening = await longest(() => (location.hash = "example=" + arguments[0], pause(1200)));
  const moving = await longest(async () => {
    key("n");
    for (let i = 0; i < 6; ++i) key("ArrowUp"), await pause(100);
  });
  const playing = await longest(() => (key(" "), pause(2000)));
  key(" ");
  await pause(300);
  return [opening, moving, playing];
})()"""


def main(program: str, page: str, *chosen: str) -> None:
    listed = subprocess.run([program, "examples"], capture_output=True, text=True, check=True).stdout
    options = webdriver.ChromeOptions()
    for flag in "--headless=new", "--no-sandbox", "--use-angle=swiftshader", "--enable-unsafe-swiftshader":
        options.arguments.append(flag)
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as driver:
        driver.set_script_timeout(600)
        driver.execute_cdp_cmd(
            "Emulation.setDeviceMetricsOverride",
            {"width": 1366, "height": 768, "deviceScaleFactor": 1, "mobile": False},
        )
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WITHOUT_DRAWING})
        loads = []
        for _ in range(5):
            driver.get("about:blank")
            driver.get(Path(page).resolve().as_uri())
            loads.append(driver.execute_script("return efield.ready.then(() => performance.now())"))
        print(f"Ready after {loads[0]:.0f} ms at first, and {statistics.median(loads):.0f} ms in the median")
        print("The longest task at 1366x768, in ms. Chromium reports none under 50.")
        print(f"  {'':16}{'opening':>8}{'moving':>8}{'playing':>8}")
        for name in chosen or [line.split()[0] for line in listed.splitlines()]:
            times = driver.execute_script(LONGEST_TASKS, name)
            print(f"  {name:16}" + "".join(f"{round(time) or '-':>8}" for time in times), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
