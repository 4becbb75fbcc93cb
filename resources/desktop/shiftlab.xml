<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-shiftlab-session">
    <comment>Shiftlab session</comment>
    <icon name="shiftlab"/>
    <glob pattern="*.shiftlab"/>
    <magic>
      <match type="string" offset="0" value="SHIFTLAB"/>
    </magic>
  </mime-type>
</mime-info>
