-- Draws the frames of a sheet that was packed with sheet.lua.tmpl:
--   local draw = require("sprites")(require("sheet"))
--   draw("hero/run_1.png", 10, 20)
return function(sheet)
  local pages, quads = {}, {}
  for number, file in ipairs(sheet.pages) do
    pages[number] = love.graphics.newImage(file)
  end
  for name, frame in pairs(sheet.frames) do
    quads[name] = love.graphics.newQuad(frame.x, frame.y, frame.width, frame.height,
                                        pages[frame.page]:getDimensions())
  end

  return function(name, x, y)
    local frame = sheet.frames[name]
    -- A rotated frame is stored turned clockwise.
    local angle, drop = 0, 0
    if frame.rotated then angle, drop = -math.pi / 2, frame.width end
    love.graphics.setBlendMode("alpha", sheet.premultiplied and "premultiplied" or "alphamultiply")
    love.graphics.draw(pages[frame.page], quads[name], x + frame.offsetX, y + frame.offsetY + drop, angle)
  end
end
