<!-- The field that the entities are timed, soaked and replayed on. It has room for 10,000. -->
<scene gridsize="16" levelsize="8" projection="pixel">
  <head>
    <light intensity="100"/>
    <objectDefinition name="Person">
      <displayModel><sprite angle="0" src="Person"/></displayModel>
      <collisionModel><cylinder radius="4" height="24"/></collisionModel>
    </objectDefinition>
    <objectDefinition name="Scout" extends="Person"><entity max_speed="45"/></objectDefinition>
    <objectDefinition name="Red" extends="Person">
      <entity side="red" vehicle="true" hp="30" damage="10" range="40" cooldown="45"/>
    </objectDefinition>
    <objectDefinition name="Blue" extends="Red">
      <entity side="blue"><armour factor="0.75"/></entity>
    </objectDefinition>
  </head>
  <body>
    <floor src="default" width="4896" height="4896"/>
    <wall src="default" size="4896" height="32" direction="horizontal"/>
    <wall src="default" size="4896" height="32" direction="vertical"/>
    <character id="hero" definition="Person" x="120" y="120"/>
  </body>
</scene>
