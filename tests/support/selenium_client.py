"""Opens a page in the browser at a debugger address, and prints what it sees. Arguments: HOST:PORT URL."""

import sys

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

options = webdriver.ChromeOptions()
options.debugger_address = sys.argv[1]
with webdriver.Chrome(service=Service("chromedriver"), options=options) as driver:
    driver.switch_to.new_window("tab")
    driver.get(sys.argv[2])
    driver.find_element("css selector", "input").send_keys("typed")
    print(driver.execute_script("return document.querySelector('input').value"))
    driver.close()
