// Each names both a message on the page's window and the IPC channel that it is relayed on.
export const PORT_REQUEST = 'playproof:port-request';
export const PORT_REPLY = 'playproof:port';
