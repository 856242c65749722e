-- Opens a.yaml with the set-up of the manual, and prints what the editor shows.
dofile('init.lua')
vim.cmd('filetype on')
vim.cmd.edit('a.yaml')

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 20), 'no ' .. what)
end

wait_for('diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
local diagnostic = vim.diagnostic.get(0)[1]
vim.api.nvim_win_set_cursor(0, { diagnostic.lnum + 1, diagnostic.col })

vim.lsp.buf.hover()
wait_for('hover', function() return vim.b.lsp_floating_preview ~= nil end)
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, false)

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_for('fix', function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd('silent write')

io.stdout:write(vim.json.encode({ code = diagnostic.code, hover = table.concat(hover, '\n') }))
