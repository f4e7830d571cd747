<definitions>
  <media src="art"/>
  <hud colors="#ffffff #e8b850"/>

  <!-- One walk cycle covers 28 pixels, which at the room's walkSpeed of 60 takes 467 ms. -->
  <objectDefinition name="Visitor">
    <displayModel src="Visitor" sheet="24x48" mirror="true">
      <animation name="idle" frames="0"/>
      <animation name="walk" frames="1-6" ms="78"/>
      <sprite angle="135" row="0"/>
      <sprite angle="45" row="1"/>
      <sprite angle="315" row="2"/>
    </displayModel>
    <collisionModel><cylinder radius="7" height="46"/></collisionModel>
  </objectDefinition>

  <objectDefinition name="Monk">
    <displayModel src="Monk" sheet="24x48" mirror="true">
      <animation name="idle" frames="0"/>
      <sprite angle="135" row="0"/>
      <sprite angle="45" row="1"/>
    </displayModel>
    <collisionModel><cylinder radius="7" height="46"/></collisionModel>
  </objectDefinition>

  <objectDefinition name="Gate" solid="false" castShadows="false" receiveLights="false">
    <displayModel src="Gate"/>
    <collisionModel><box width="60" depth="2" height="58"/></collisionModel>
  </objectDefinition>
</definitions>
