"""Edits a Word file in LibreOffice as an editor would, with changes tracked. It made edited.docx from the file that
test/app/edits/word.test.ts exports.

Usage: /usr/bin/python3 edit-in-libreoffice.py IN.docx OUT.docx STEPS.json
A step has `by`, `find`, and either `replace` or `comment`. It acts on the first match. Needs libreoffice-writer and python3-uno.
"""
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

source, target, steps = (Path(argument).resolve() for argument in sys.argv[1:])
profile = tempfile.TemporaryDirectory()
pipe = f"pipe,name={Path(profile.name).name};urp;"
office = subprocess.Popen(["soffice", "--headless", f"-env:UserInstallation={Path(profile.name).as_uri()}", f"--accept={pipe}"])
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
while True:
    try:
        services = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext").ServiceManager
        break
    except NoConnectException:
        time.sleep(0.5)

settings = services.createInstance("com.sun.star.configuration.ConfigurationProvider")
user = settings.createInstanceWithArguments(
    "com.sun.star.configuration.ConfigurationUpdateAccess", (PropertyValue("nodepath", 0, "/org.openoffice.UserProfile/Data", 0),)
)
desktop = services.createInstance("com.sun.star.frame.Desktop")
document = desktop.loadComponentFromURL(source.as_uri(), "_blank", 0, (PropertyValue("Hidden", 0, True, 0),))
assert document.RecordChanges, "The file does not turn tracking on."

for step in json.loads(steps.read_text()):
    user.givenname = step["by"]
    user.commitChanges()
    search = document.createSearchDescriptor()
    search.SearchString, search.SearchCaseSensitive = step["find"], True
    found = document.findFirst(search)
    if "comment" in step:
        comment = document.createInstance("com.sun.star.text.textfield.Annotation")
        comment.Author, comment.Content = step["by"], step["comment"]
        found.Text.insertTextContent(found, comment, True)
    else:
        found.String = step["replace"]

document.storeToURL(target.as_uri(), (PropertyValue("FilterName", 0, "MS Word 2007 XML", 0),))
document.close(True)
desktop.terminate()
office.wait()
