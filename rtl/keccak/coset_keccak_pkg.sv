// Written from rtl/keccak/registers.toml by scripts/registers.py.
// Addresses count words.
package coset_keccak_pkg;
  localparam logic [31:0] Identity = 32'h4B454301;
  localparam logic [2:0] Id = 'h0;
  localparam logic [2:0] Start = 'h1;
  localparam int StartRateLow = 0;
  localparam logic [2:0] Absorb = 'h2;
  localparam logic [2:0] Finish = 'h3;
  localparam logic [2:0] Squeeze = 'h4;
endpackage
