<!-- The scripts, and what the hero can carry. -->
<definitions>
  <dialogue src="story/keep.yarn"/>
  <dialogue src="story/cell.yarn"/>
  <item id="key" name="Key"/>
  <item id="fish" name="Herring"/>
  <item id="oil" name="Oil"/>
</definitions>
