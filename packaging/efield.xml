<?xml version="1.0" encoding="UTF-8"?>
<!-- Scene files end in .json, so they are told from other JSON by the "law" that efield writes in each. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-efield+json">
    <comment>efield scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="efield"/>
    <glob pattern="*.json" weight="40"/>
    <magic priority="80">
      <match type="string" offset="0" value="{">
        <match type="string" offset="1:4000" value="&quot;law&quot;: &quot;point&quot;"/>
        <match type="string" offset="1:4000" value="&quot;law&quot;: &quot;line&quot;"/>
      </match>
    </magic>
  </mime-type>
  <!-- Repeated here, so that other JSON keeps its type when this file is in the user's own database. -->
  <mime-type type="application/json">
    <glob pattern="*.json"/>
  </mime-type>
  <mime-type type="chemical/x-pqr">
    <comment>PQR molecule</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.pqr"/>
  </mime-type>
</mime-info>
