<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="sheet.png" width="24" height="25">
  <SubTexture name="beam.png" x="0" y="0" width="24" height="4" frameX="-1" frameY="-2" frameWidth="26" frameHeight="8"/>
  <SubTexture name="post.png" x="0" y="20" width="23" height="5" frameX="-2" frameY="-1" frameWidth="9" frameHeight="26" rotated="true"/>
  <SubTexture name="tile.png" x="0" y="6" width="12" height="12"/>
  <SubTexture name="twin.png" x="0" y="6" width="12" height="12"/>
</TextureAtlas>
