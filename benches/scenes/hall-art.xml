<!-- The benchmark room's art. It is pale on purpose: light can only darken a texel. -->
<definitions>
  <media src="hall"/>
  <materialDefinition name="Stone" type="tile"><diffuse>Stone</diffuse></materialDefinition>
  <materialDefinition name="Brick" type="tile"><diffuse>Brick</diffuse></materialDefinition>
  <materialDefinition name="Crate" type="tile"><diffuse>Crate</diffuse></materialDefinition>
  <objectDefinition name="Walker">
    <displayModel><sprite angle="0" src="Walker"/></displayModel>
    <collisionModel><cylinder radius="4" height="26"/></collisionModel>
  </objectDefinition>
</definitions>
