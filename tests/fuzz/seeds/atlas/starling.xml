<TextureAtlas imagePath='p.png'><SubTexture name='a' x='20' y='30' width='6' height='4' rotated='true' frameX='-1' frameY='-2' frameWidth='10' frameHeight='9' pivotX='1' pivotY='2'/></TextureAtlas>
